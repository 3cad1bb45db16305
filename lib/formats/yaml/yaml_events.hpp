#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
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

/// Where LibYAML gave up, in its own words. The offsets are in bytes.
struct YamlStop {
  const Source* source;
  std::string_view problem;
  std::size_t at;
  std::string_view context;  ///< What LibYAML was reading. May be empty.
  std::size_t context_at;
};

/// Says in plain words what the author most likely typed.
Diagnostic explain_yaml_mistake(const YamlStop& stop);

/// A scalar with the type that YAML 1.2's core schema gives it, so `no` and `12:30` are text and
/// `010` is ten. A game's own tag changes nothing. Throws `Error` if a standard tag does not fit.
Node yaml_scalar(Files& files, const YamlEvent& scalar);

}  // namespace sortie
