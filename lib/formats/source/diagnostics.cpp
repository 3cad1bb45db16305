#include "formats/source/diagnostics.hpp"

#include <algorithm>
#include <tuple>

#include "formats/source/utf8.hpp"

namespace sortie {
namespace {

constexpr std::int64_t kKeptOfEachSeverity = 10'000;

// Looks only near the place, so that many errors on one huge line stay cheap.
void quote_line(Diagnostic& diagnostic, Span where) {
  constexpr std::size_t kReach = 200;  // A line within this many bytes each way is shown whole.
  constexpr std::size_t kCut = 50;
  const std::string_view text = where.source->bytes();
  const std::size_t first = where.source->text_begin();
  const std::size_t at = std::clamp<std::size_t>(where.begin, first, text.size());

  const char line_end = where.source->line_end();
  std::size_t begin = at;
  while (begin > first && at - begin < kReach && text[begin - 1] != line_end) --begin;
  std::size_t end = at;
  while (end < text.size() && end - at < kReach && text[end] != '\n' && text[end] != '\r') ++end;
  const bool cut_before = at - begin == kReach;
  const bool cut_after = end - at == kReach;
  if (cut_before) begin = std::max(begin, character_start(text, at - kCut));
  if (cut_after) end = std::max(at, character_start(text, at + kCut));

  diagnostic.excerpt = cut_before ? "..." : "";
  diagnostic.caret_begin = diagnostic.excerpt.size() + (at - begin);
  diagnostic.excerpt += text.substr(begin, end - begin);
  if (cut_after) diagnostic.excerpt += "...";
}

}  // namespace

Diagnostic diagnose(const DiagnosticCode& code, Span where, std::string message, std::string hint) {
  Diagnostic diagnostic{&code, code.severity, std::move(message), std::move(hint)};
  if (where.source != nullptr) {
    diagnostic.file = where.source->name();
    diagnostic.position = where.source->position(where.begin);
    diagnostic.pointer = where.source->pointer(where.begin);
    quote_line(diagnostic, where);
  }
  return diagnostic;
}

Diagnostic diagnose_file(const DiagnosticCode& code, std::string file, std::int64_t line,
                         std::string message, std::string hint) {
  return {&code, code.severity, std::move(message), std::move(hint), std::move(file), {line, 0}};
}

void fail(const DiagnosticCode& code, Span where, std::string message, std::string hint) {
  throw Error(diagnose(code, where, std::move(message), std::move(hint)));
}

void fail_file(const DiagnosticCode& code, std::string file, std::string message,
               std::string hint) {
  throw Error(diagnose_file(code, std::move(file), 0, std::move(message), std::move(hint)));
}

void fail_usage(std::string message, std::string hint) {
  fail(code::kUsage, {}, std::move(message), std::move(hint));
}

void WarningRules::add(const WarningRules& more) {
  allowed.insert(more.allowed.begin(), more.allowed.end());
  denied.insert(more.denied.begin(), more.denied.end());
  strict |= more.strict;
}

// Settles the severity, counts the finding, and returns whether to keep it.
bool Diagnostics::count(const DiagnosticCode& code, Severity& severity) {
  if (severity == Severity::warning) {
    const bool is_denied = rules_.denied.contains(code.name);
    if (!is_denied && rules_.allowed.contains(code.name)) return false;
    if (is_denied || rules_.strict) {
      severity = Severity::error;
      ++denied_warnings_;
    }
  }
  return ++(severity == Severity::error ? errors_ : warnings_) <= kKeptOfEachSeverity;
}

void Diagnostics::report(const DiagnosticCode& code, Span where, std::string message,
                         std::string hint) {
  if (code.severity == Severity::error) taint(where);
  Severity severity = code.severity;
  if (!count(code, severity)) return;
  kept_.push_back(diagnose(code, where, std::move(message), std::move(hint)));
  kept_.back().severity = severity;
}

void Diagnostics::add(Diagnostic diagnostic) {
  if (count(*diagnostic.code, diagnostic.severity)) kept_.push_back(std::move(diagnostic));
}

void Diagnostics::merge(const Diagnostics& other) {
  std::int64_t errors_not_kept = other.errors_;
  std::int64_t warnings_not_kept = other.warnings_;
  for (const Diagnostic& diagnostic : other.kept_) {
    --(diagnostic.severity == Severity::error ? errors_not_kept : warnings_not_kept);
    add(diagnostic);
  }
  errors_ += errors_not_kept;
  denied_warnings_ += other.denied_warnings_;
  warnings_ += warnings_not_kept;
  for (const auto& [source, offsets] : other.error_offsets_) {
    error_offsets_[source].insert(offsets.begin(), offsets.end());
  }
}

bool Diagnostics::has_error_in(Span where) const {
  const auto offsets = error_offsets_.find(where.source);
  if (where.source == nullptr || offsets == error_offsets_.end()) return false;
  const auto next = offsets->second.lower_bound(where.begin);
  return next != offsets->second.end() && (*next < where.end || *next == where.begin);
}

void Diagnostics::stop_on_errors() const {
  if (has_errors()) throw InvalidInput();
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::map<std::string_view, std::size_t> file_order;
  std::vector<std::tuple<std::size_t, std::int64_t, std::int64_t, std::size_t>> order;
  for (const Diagnostic& each : kept_) {
    const std::size_t file = file_order.emplace(each.file, file_order.size()).first->second;
    order.emplace_back(file, each.position.line, each.position.column, order.size());
  }
  std::sort(order.begin(), order.end());
  std::vector<Diagnostic> result;
  result.reserve(order.size());
  for (const auto& place : order) result.push_back(kept_[std::get<3>(place)]);
  return result;
}

}  // namespace sortie
