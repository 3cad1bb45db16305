#include "commands/record/engine_log.hpp"

#include <algorithm>
#include <utility>

#include "commands/record/overlay/rewrite.hpp"
#include "formats/source/text.hpp"

namespace sortie::record {
namespace {

bool holds_text(std::string_view text, std::string_view part) {
  return text.find(part) != text.npos;
}

bool is_failure(const EngineMessage& message) { return message.kind != EngineMessage::Kind::other; }

}  // namespace

const EngineMessage* EngineRun::failure() const {
  const auto found = std::ranges::find_if(errors, is_failure);
  return found == errors.end() ? nullptr : &*found;
}

void EngineLog::take(std::string_view bytes) {
  constexpr std::size_t kLongestLine = 1000;
  for (const char byte : bytes) {
    if (byte == '\n') {
      take_line(std::exchange(line_, {}));
    } else if (line_.size() < kLongestLine) {
      line_ += byte;
    }
  }
}

std::vector<EngineMessage> EngineLog::errors() && {
  close_message();
  return std::move(errors_);
}

void EngineLog::take_line(const std::string& line) {
  if (line.starts_with(' ') || line.starts_with('\t')) {
    if (open_) take_place(line, *open_);
    return;
  }
  close_message();
  if (line.starts_with("sortie: tick")) ++tick_;
  const std::size_t label = line.find("ERROR: ");
  if (label == std::string::npos) return;
  const bool is_script = std::string_view(line).substr(0, label).ends_with("SCRIPT ");
  open_ = {.kind = is_script ? EngineMessage::Kind::script : EngineMessage::Kind::other,
           .text = std::string(trimmed(line.substr(label + 7))),
           .tick = tick_};
}

void EngineLog::take_place(std::string_view line, EngineMessage& message) {
  // A game may well try a saved file that is not there. The failure of an imported form is
  // followed by that of its asset.
  const bool is_in_loader = holds_text(line, "at: ") && (holds_text(line, "/resource_loader.cpp") ||
                                                         holds_text(line, "/resource_format_"));
  if (is_in_loader && holds_text(message.text, "res://") &&
      !holds_text(message.text, "res://.godot/")) {
    message.kind = EngineMessage::Kind::load;
  }
  const std::size_t start = line.find("res://");
  const std::size_t colon = line.rfind(':');
  if (start == line.npos || colon < start + 6 || holds_text(line, kRecorderFolder)) return;
  message.script = line.substr(start, colon - start);
  const std::string_view rest = line.substr(colon + 1);
  message.line = parse_integer(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0);
  close_message();
}

void EngineLog::close_message() {
  constexpr std::size_t kMaxErrors = 10'000;
  if (!open_) return;
  const bool is_first_failure = is_failure(*open_) && !std::exchange(has_failed_, true);
  if (errors_.size() < kMaxErrors || is_first_failure) errors_.push_back(std::move(*open_));
  open_.reset();
}

}  // namespace sortie::record
