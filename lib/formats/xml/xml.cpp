#include "formats/xml/xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/git_leftovers.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

const char* xml_fault(pugi::xml_parse_status status) {
  switch (status) {
    case pugi::status_bad_pi:
      return "this <? is not closed by ?>";
    case pugi::status_bad_comment:
      return "a comment is not closed by -->";
    case pugi::status_bad_cdata:
      return "a CDATA section is not closed by ]]>";
    case pugi::status_bad_doctype:
      return "the DOCTYPE is not closed, or is inside an element";
    case pugi::status_bad_attribute:
      return "expected an attribute, written name=\"value\" with straight quotes";
    case pugi::status_bad_start_element:
    case pugi::status_bad_end_element:
      return "expected an attribute or the > that ends this tag";
    case pugi::status_end_element_mismatch:
      return "this end tag closes nothing";
    default:
      return "this < does not start a tag";
  }
}

/// Copies pugixml's tree. pugixml parses in place, so its strings tell where things start; where
/// they end is found by reading on in the source.
class XmlCopier {
 public:
  XmlCopier(const Source& source, const char* buffer, std::pmr::memory_resource& memory)
      : source_(source), bytes_(source.bytes()), buffer_(buffer), memory_(memory) {}

  const XmlElement& root_of(pugi::xml_node document) {
    XmlElement* root = nullptr;
    for (const pugi::xml_node node : document) {
      if (node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata) {
        const std::size_t at = bytes_.find_first_not_of(" \t\r\n", offset(node.value()));
        fail(code::kSyntax, source_.span(at, at + 1), "there is text outside the root element");
      }
      if (node.type() != pugi::node_element) continue;
      if (root != nullptr) {
        fail(code::kSyntax, span_of(node.name()), "there is a second root element",
             fmt::format("<{}> has already been closed", root->name));
      }
      root = make<XmlElement>(1).data();
      copy(node, *root, 1);
    }
    if (root == nullptr) fail(code::kSyntax, source_.span(0, 0), "the file holds no XML element");
    return *root;
  }

 private:
  template <class T>
  std::span<T> make(std::size_t count) {
    if (count == 0) return {};
    T* items = static_cast<T*>(memory_.allocate(count * sizeof(T), alignof(T)));
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  std::size_t offset(const char* text) const { return text - buffer_; }
  Span span_of(std::string_view name) const {
    return source_.span(offset(name.data()), offset(name.data()) + name.size());
  }
  void pass(std::string_view mark) {
    cursor_ = std::min(bytes_.find(mark, cursor_), bytes_.size() - mark.size()) + mark.size();
  }

  void copy(pugi::xml_node node, XmlElement& element, int depth) {
    element.name = node.name();
    const Span name = span_of(element.name);
    if (depth > limits::kNesting) {
      fail(code::kLimit, name,
           fmt::format("elements are nested deeper than the limit of {}", limits::kNesting));
    }
    cursor_ = name.end;
    copy_attributes(node, element);
    pass(">");
    element.span = source_.span(name.begin - 1, cursor_);
    element.content = source_.span(cursor_, cursor_);
    if (bytes_[cursor_ - 2] == '/') return;
    copy_content(node, element, depth);
    close(element);
  }

  void copy_attributes(pugi::xml_node node, XmlElement& element) {
    const auto attributes =
        make<XmlAttribute>(std::distance(node.attributes_begin(), node.attributes_end()));
    names_.clear();
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const std::size_t begin = offset(attribute.value());
      pass(bytes_.substr(begin - 1, 1));
      pass(bytes_.substr(begin - 1, 1));
      attributes[names_.size()] = {attribute.name(), attribute.value(), span_of(attribute.name()),
                                   source_.span(begin, cursor_ - 1)};
      names_.emplace_back(attribute.name());
    }
    element.attributes = attributes;
    std::sort(names_.begin(), names_.end());
    if (const auto twin = std::adjacent_find(names_.begin(), names_.end()); twin != names_.end()) {
      fail(code::kSyntax, span_of(twin[0].data() > twin[1].data() ? twin[0] : twin[1]),
           fmt::format("the attribute \"{}\" is given twice", *twin));
    }
  }

  void copy_content(pugi::xml_node node, XmlElement& element, int depth) {
    const auto is_element = [](pugi::xml_node child) { return child.type() == pugi::node_element; };
    const auto children = make<XmlElement>(std::count_if(node.begin(), node.end(), is_element));
    element.first_child = children.data();
    std::string joined;
    for (const pugi::xml_node child : node) {
      if (is_element(child)) {
        copy(child, children[element.child_count++], depth + 1);
      } else if (child.type() == pugi::node_comment) {
        pass("<!--");
        pass("-->");
      } else if (child.type() == pugi::node_pi) {
        pass("?>");
      } else {
        cursor_ = offset(child.value());
        if (child.type() == pugi::node_cdata) pass("]]>");
        if (child.type() == pugi::node_pcdata) cursor_ = bytes_.find('<', cursor_);
        if (element.text.empty()) {
          element.text = child.value();
        } else {
          joined += child.value();
        }
      }
    }
    if (joined.empty()) return;
    const auto text = make<char>(element.text.size() + joined.size());
    std::copy(joined.begin(), joined.end(),
              std::copy(element.text.begin(), element.text.end(), text.begin()));
    element.text = {text.data(), text.size()};
  }

  void close(XmlElement& element) {
    const std::size_t tag = bytes_.find("</", cursor_);
    if (tag == std::string_view::npos) {
      fail(code::kSyntax, element.name_span(), fmt::format("<{}> is never closed", element.name),
           fmt::format("the file ends before </{}>", element.name));
    }
    cursor_ = std::min(bytes_.find_first_of("> \t\r\n", tag), bytes_.size());
    const Span name = source_.span(tag + 2, cursor_);
    if (name.text() != element.name) {
      fail(code::kSyntax, name, fmt::format("expected </{}>", element.name),
           fmt::format("<{}> was opened on line {}", element.name,
                       source_.position(element.span.begin).line));
    }
    pass(">");
    element.content.end = static_cast<std::uint32_t>(tag);
    element.span.end = static_cast<std::uint32_t>(cursor_);
  }

  const Source& source_;
  std::string_view bytes_;
  const char* buffer_;
  std::pmr::memory_resource& memory_;
  std::size_t cursor_ = 0;
  std::vector<std::string_view> names_;
};

}  // namespace

const XmlAttribute* XmlElement::attribute(std::string_view wanted) const {
  for (const XmlAttribute& candidate : attributes) {
    if (candidate.name == wanted) return &candidate;
  }
  return nullptr;
}

const XmlElement* XmlElement::child(std::string_view wanted) const {
  for (const XmlElement& candidate : children()) {
    if (candidate.name == wanted) return &candidate;
  }
  return nullptr;
}

const XmlElement& parse_xml(const Source& source, std::pmr::memory_resource& memory) {
  require_utf8(source);
  refuse_lfs_pointer(source);
  const std::string_view bytes = source.bytes();
  // pugixml overwrites the last byte with its terminator, so that byte is a spare one.
  char* buffer = static_cast<char*>(memory.allocate(bytes.size() + 1, 1));
  *std::copy(bytes.begin(), bytes.end(), buffer) = '\0';

  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer_inplace(
      buffer, bytes.size() + 1,
      pugi::parse_default | pugi::parse_comments | pugi::parse_pi | pugi::parse_fragment,
      pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  XmlCopier copier(source, buffer, memory);
  if (result) return copier.root_of(document);

  // The tree so far tells which element is open, and so what the end tag should have been.
  if (result.status == pugi::status_end_element_mismatch) copier.root_of(document);
  const std::size_t at = std::min(static_cast<std::size_t>(result.offset), bytes.size());
  if (at > 0) refuse_merge_marker(source, at - 1);
  fail(code::kSyntax, source.span(at, std::min(at + 1, bytes.size())), xml_fault(result.status));
}

}  // namespace sortie
