#pragma once

#include <memory_resource>
#include <span>
#include <string_view>

#include "formats/source/source.hpp"

namespace sortie {

struct XmlAttribute {
  std::string_view name;
  std::string_view value;  ///< With entities decoded.
  Span name_span;
  Span value_span;  ///< Between the quotes, as stored.
};

/// An element, with the offsets that a caller needs to blame it or to splice its bytes.
struct XmlElement {
  std::string_view name;
  /// The element's own text and CDATA, joined and decoded, with line ends as LF. Runs of nothing
  /// but white space are left out.
  std::string_view text;
  std::span<const XmlAttribute> attributes;
  const XmlElement* first_child = nullptr;
  std::size_t child_count = 0;
  Span span;     ///< From `<` to past the end tag.
  Span content;  ///< Between the tags. For `<a/>` it is empty, at the end of `span`.

  [[nodiscard]] std::span<const XmlElement> children() const { return {first_child, child_count}; }
  [[nodiscard]] bool self_closing() const { return content.begin == span.end; }
  [[nodiscard]] Span name_span() const {
    return span.source->span(span.begin + 1, span.begin + 1 + name.size());
  }

  /// The first with that name, or null.
  [[nodiscard]] const XmlAttribute* attribute(std::string_view wanted) const;
  [[nodiscard]] const XmlElement* child(std::string_view wanted) const;
};

/// The root element, which lives as long as `memory` (see `Files::memory`) and `source`. Throws
/// `Error` unless the text is well-formed UTF-8 XML within the nesting limit. A DOCTYPE is passed
/// over: nothing is fetched, and no entity that it declares is expanded.
const XmlElement& parse_xml(const Source& source, std::pmr::memory_resource& memory);

}  // namespace sortie
