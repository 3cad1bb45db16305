#include "formats/yaml/yaml_events.hpp"

#include <yaml.h>

#include <new>

#include "formats/source/diagnostics.hpp"
#include "formats/source/utf8.hpp"
#include "formats/yaml/yaml_masks.hpp"

namespace sortie {
namespace {

const char* yaml_chars(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

}  // namespace

/// LibYAML counts characters, and a span bytes. Each question is near the last, so walking is
/// cheap.
class YamlOffsets {
 public:
  explicit YamlOffsets(const Source& source) : text_(source.bytes()), byte_(source.text_begin()) {}

  std::size_t of(std::size_t character) {
    for (; character_ < character && byte_ < text_.size(); ++character_) {
      ++byte_;
      while (byte_ < text_.size() && continues_character(text_[byte_])) ++byte_;
    }
    for (; character_ > character; --character_) byte_ = character_start(text_, byte_ - 1);
    return byte_;
  }

 private:
  std::string_view text_;
  std::size_t byte_;
  std::size_t character_ = 0;
};

class YamlEvents::Parser {
 public:
  explicit Parser(const Source& source)
      : source_(source), masked_(source.bytes().substr(source.text_begin())), offsets_(source) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_,
                                 reinterpret_cast<const unsigned char*>(masked_.text().data()),
                                 masked_.text().size());
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() {
    yaml_event_delete(&raw_);
    yaml_parser_delete(&parser_);
  }

  const YamlEvent& next() {
    do {
      yaml_event_delete(&raw_);
      if (yaml_parser_parse(&parser_, &raw_) == 0) fail_here();
    } while (raw_.type == YAML_STREAM_START_EVENT || raw_.type == YAML_DOCUMENT_START_EVENT);
    const std::size_t begin = offsets_.of(raw_.start_mark.index);
    event_.span = source_.span(begin, offsets_.of(raw_.end_mark.index));
    translate();
    refuse_cut_anchor();
    return event_;
  }

 private:
  void set(YamlEvent::Type type, const yaml_char_t* anchor = nullptr,
           const yaml_char_t* tag = nullptr) {
    event_.type = type;
    event_.anchor = yaml_chars(anchor);
    event_.tag = yaml_chars(tag);
  }

  // LibYAML ends the anchor of `&a:b text` at the colon, and takes the rest for the value.
  void refuse_cut_anchor() const {
    if (event_.anchor.empty() || event_.type != YamlEvent::Type::scalar) return;
    const std::string_view written = event_.span.text();
    const std::size_t end = event_.anchor.size() + 1;
    if (!written.starts_with('&') || written.find_first_of(":?", end) != end) return;
    fail(code::kSyntax, event_.span, "this is not the name of an anchor",
         "use ASCII letters, digits, - and _");
  }

  // NOLINTBEGIN(*-union-access)
  void translate() {
    using Type = YamlEvent::Type;
    const auto& data = raw_.data;
    switch (raw_.type) {
      case YAML_SCALAR_EVENT:
        event_.text.assign(yaml_chars(data.scalar.value), data.scalar.length);
        masked_.restore(event_.text, data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE);
        event_.is_plain = data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        return set(Type::scalar, data.scalar.anchor, data.scalar.tag);
      case YAML_ALIAS_EVENT:
        return set(Type::alias, data.alias.anchor);
      case YAML_SEQUENCE_START_EVENT:
        return set(Type::list, data.sequence_start.anchor);
      case YAML_MAPPING_START_EVENT:
        return set(Type::mapping, data.mapping_start.anchor);
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT:
        return set(Type::close);
      case YAML_DOCUMENT_END_EVENT:
        return set(Type::end_of_document);
      default:
        return set(Type::end_of_file);
    }
  }
  // NOLINTEND(*-union-access)

  [[noreturn]] void fail_here() {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    const std::size_t at = parser_.error == YAML_READER_ERROR
                               ? count_characters(masked_.text().substr(0, parser_.problem_offset))
                               : parser_.problem_mark.index;
    throw Error(explain_yaml_mistake({&source_, parser_.problem, offsets_.of(at),
                                      parser_.context != nullptr ? parser_.context : "",
                                      offsets_.of(parser_.context_mark.index)}));
  }

  const Source& source_;
  MaskedYaml masked_;
  YamlOffsets offsets_;
  yaml_parser_t parser_{};
  yaml_event_t raw_{};
  YamlEvent event_;
};

YamlEvents::YamlEvents(const Source& source) : parser_(std::make_unique<Parser>(source)) {}
YamlEvents::~YamlEvents() = default;

const YamlEvent& YamlEvents::next() { return parser_->next(); }

}  // namespace sortie
