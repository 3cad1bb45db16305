#include "commands/report/findings.hpp"

#include <algorithm>
#include <array>

namespace sortie::report {

std::span<const Format> formats() {
  static constexpr std::array kFormats{
      Format{"text", as_text, kMaxShownAsText}, Format{"json", as_json, 10'000},
      Format{"sarif", as_sarif, 10'000},        Format{"github", as_github, 100},
      Format{"junit", as_junit, 10'000},
  };
  return kFormats;
}

std::int64_t CheckedFile::drop_if(const std::function<bool(const Diagnostic&)>& is_dropped) {
  return static_cast<std::int64_t>(std::erase_if(shown, [&](const Diagnostic& each) {
    if (!is_dropped(each)) return false;
    --(each.severity == Severity::error ? errors : warnings);
    return true;
  }));
}

std::vector<const Diagnostic*> Findings::shown() const {
  std::vector<const Diagnostic*> all;
  for (const CheckedFile& file : files) {
    for (const Diagnostic& diagnostic : file.shown) all.push_back(&diagnostic);
  }
  return all;
}

std::int64_t Findings::errors() const {
  std::int64_t count = 0;
  for (const CheckedFile& file : files) count += file.errors;
  return count;
}

std::int64_t Findings::warnings() const {
  std::int64_t count = 0;
  for (const CheckedFile& file : files) count += file.warnings;
  return count;
}

std::int64_t Findings::omitted() const { return errors() + warnings() - std::ssize(shown()); }

void Findings::show_at_most(std::int64_t max) {
  std::int64_t errors_left = max;
  std::int64_t warnings_left = max - std::min(max, errors());
  for (CheckedFile& file : files) {
    std::erase_if(file.shown, [&](const Diagnostic& diagnostic) {
      return --(diagnostic.severity == Severity::error ? errors_left : warnings_left) < 0;
    });
  }
}

}  // namespace sortie::report
