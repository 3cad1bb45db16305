#pragma once

#include <cstdint>
#include <exception>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/codes.hpp"
#include "formats/source/source.hpp"

namespace sortie {

/// One finding, whole in itself, so that it outlives the source that it points into.
struct Diagnostic {
  const DiagnosticCode* code = &code::kUsage;
  Severity severity = Severity::error;
  std::string message;  ///< Lower case, no full stop: "no gun has gunId 7".
  std::string hint;     ///< Printed beside the caret: "guns are 1, 2 and 9".
  std::string file;     ///< Empty when no file is to blame.
  Position position;    ///< Line 0 means the whole file, column 0 the whole line.
  std::string pointer;
  std::string excerpt;          ///< The line, cut to the part round the place if it is long.
  std::size_t caret_begin = 0;  ///< Bytes into `excerpt`.
};

Diagnostic diagnose(const DiagnosticCode& code, Span where, std::string message,
                    std::string hint = {});

/// For a file with no `Source`: a picture, a streamed trace, an output. Line 0 is the whole file.
Diagnostic diagnose_file(const DiagnosticCode& code, std::string file, std::int64_t line,
                         std::string message, std::string hint = {});

/// Ends a job that cannot go on.
class Error : public std::exception {
 public:
  explicit Error(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }
  [[nodiscard]] const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Diagnostic diagnostic_;
};

/// Ends a job whose reasons are already in its `Diagnostics`.
class InvalidInput : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "the input is invalid"; }
};

[[noreturn]] void fail(const DiagnosticCode& code, Span where, std::string message,
                       std::string hint = {});
[[noreturn]] void fail_file(const DiagnosticCode& code, std::string file, std::string message,
                            std::string hint = {});
[[noreturn]] void fail_usage(std::string message, std::string hint = {});

/// What to do with warnings, by code. `denied` wins over `allowed`, and errors are never changed.
struct WarningRules {
  std::set<std::string, std::less<>> allowed;  ///< Codes of the warnings to drop.
  std::set<std::string, std::less<>> denied;   ///< Codes of the warnings to count as errors.
  bool strict = false;                         ///< Denies every warning that is not allowed.

  void add(const WarningRules& more);
};

/// The findings in a job's input. All are counted, and a bounded number are kept.
class Diagnostics {
 public:
  void report(const DiagnosticCode& code, Span where, std::string message, std::string hint = {});
  void add(Diagnostic diagnostic);
  void merge(const Diagnostics& other);

  /// Adds to the rules, for the warnings that are reported from now on.
  void follow(const WarningRules& rules) { rules_.add(rules); }
  void allow(std::string_view code) { rules_.allowed.emplace(code); }

  /// Whether an error was reported inside `where`. A loader passes over such a value, and over
  /// whatever hinges on it, so that one mistake gives one diagnostic.
  [[nodiscard]] bool has_error_in(Span where) const;

  /// Makes `has_error_in` true of a value whose faulty part was written in another source.
  void taint(Span where) { error_offsets_[where.source].insert(where.begin); }

  /// Records that a stage took one list of rows from a JSON file, and left the rest unchecked.
  void note_partial_read(const std::string& file, std::string_view key) {
    partial_reads_.emplace(file, key);
  }
  [[nodiscard]] const std::multimap<std::string, std::string>& partial_reads() const {
    return partial_reads_;
  }

  /// Whether the input is unusable. A denied warning counts among `errors()`, but stops no work.
  [[nodiscard]] bool has_errors() const { return errors_ > denied_warnings_; }
  [[nodiscard]] std::int64_t errors() const { return errors_; }
  [[nodiscard]] std::int64_t warnings() const { return warnings_; }

  /// Throws `InvalidInput` if there is an error.
  void stop_on_errors() const;

  /// The kept findings: files in the order that they first came up, then by line and column.
  [[nodiscard]] std::vector<Diagnostic> sorted() const;

 private:
  bool count(const DiagnosticCode& code, Severity& severity);

  std::vector<Diagnostic> kept_;
  std::map<const Source*, std::set<std::uint32_t>> error_offsets_;
  WarningRules rules_;
  std::multimap<std::string, std::string> partial_reads_;  ///< From a file's name to a key.
  std::int64_t errors_ = 0;
  std::int64_t warnings_ = 0;
  std::int64_t denied_warnings_ = 0;
};

}  // namespace sortie
