#include "formats/source/source.hpp"

#include <algorithm>
#include <atomic>

#include "formats/source/utf8.hpp"

namespace sortie {
namespace {

constexpr std::size_t kCheckpointBytes = 512;

Position advanced(Position position, std::string_view text, char line_end) {
  const std::size_t last_break = text.rfind(line_end);
  if (last_break != std::string_view::npos) {
    position = {position.line + std::count(text.begin(), text.end(), line_end), 1};
    text.remove_prefix(last_break + 1);
  }
  position.column += static_cast<std::int64_t>(count_characters(text));
  return position;
}

}  // namespace

Source::Source(std::string name, std::string bytes)
    : name_(std::move(name)),
      bytes_(std::move(bytes)),
      line_end_(bytes_.find('\n') == std::string::npos ? '\r' : '\n') {
  static std::atomic<std::uint32_t> made = 0;
  number_ = ++made;
}

std::string ascii_start(const Source& source) {
  std::string text(source.bytes().substr(0, 1 << 16));
  std::erase_if(text, [](unsigned char c) { return c == 0 || c >= 0x80; });
  return text;
}

std::size_t Source::text_begin() const { return bytes_.starts_with("\xef\xbb\xbf") ? 3 : 0; }

Position Source::position(std::size_t offset) const {
  const std::string_view text = bytes().substr(text_begin());
  std::call_once(indexed_, [&] {
    checkpoints_.push_back({1, 1});
    for (std::size_t at = 0; at < text.size(); at += kCheckpointBytes) {
      checkpoints_.push_back(
          advanced(checkpoints_.back(), text.substr(at, kCheckpointBytes), line_end_));
    }
  });
  const std::size_t at = std::clamp(offset, text_begin(), bytes_.size()) - text_begin();
  const std::size_t index = at / kCheckpointBytes;
  return advanced(checkpoints_[index], text.substr(index * kCheckpointBytes, at % kCheckpointBytes),
                  line_end_);
}

}  // namespace sortie
