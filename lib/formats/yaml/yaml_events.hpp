#pragma once

#include <memory>
#include <string>

#include "formats/source/source.hpp"

namespace sortie {

struct YamlEvent {
  enum class Type { scalar, alias, list, mapping, close, end_of_document, end_of_file };

  Type type = Type::end_of_file;
  Span span;
  std::string text;    ///< A scalar's value.
  std::string anchor;  ///< The name that this defines, or that an alias uses.
  std::string tag;
  bool is_plain = false;  ///< A scalar with no quotes, and no `|` or `>`.
};

/// LibYAML's parser, reading as YAML 1.2 does, with places in bytes and errors in plain words.
class YamlEvents {
 public:
  explicit YamlEvents(const Source& source);
  ~YamlEvents();

  /// Good until the next call. Throws `Error` at a syntax error.
  const YamlEvent& next();

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace sortie
