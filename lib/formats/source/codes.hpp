#pragma once

#include <array>

#include "formats/source/code.hpp"

/// The codes that more than one kind of file shares.
namespace sortie::code {

inline constexpr DiagnosticCode kUsage{
    "usage", Severity::error, "a command's flags do not make sense",
    "The message names the flag. `sortie COMMAND --help` lists every flag, with examples."};
inline constexpr DiagnosticCode kIo{
    "io", Severity::error, "a file cannot be read or written",
    "The message gives the system's reason. An output is written beside its final name and then "
    "renamed, so a failed write leaves the earlier file as it was."};
inline constexpr DiagnosticCode kMissingFile{
    "missing-file", Severity::error, "a file names another that cannot be read",
    "A path inside a file is relative to that file, not to the folder that sortie runs in. Check "
    "the spelling and the case, and that the file is committed."};
inline constexpr DiagnosticCode kEncoding{
    "encoding", Severity::error, "the text is not UTF-8",
    "sortie reads UTF-8, with or without a byte order mark, and never guesses another encoding. "
    "Save the file as UTF-8: \"CSV UTF-8\" in Excel, `-Encoding utf8` in PowerShell."};
inline constexpr DiagnosticCode kSyntax{
    "syntax", Severity::error, "the file is not well formed",
    "Nothing after a syntax error can be read with confidence, so it is the only one shown for its "
    "file. JSON allows no comments and no trailing commas: put notes under a \"comment\" key."};
inline constexpr DiagnosticCode kLimit{
    "limit", Severity::error, "the input is past one of sortie's limits",
    "The limits keep a slip, such as an extra zero, from taking all of a build machine's memory or "
    "time. The message names the limit. Split the input, or lower the count."};
inline constexpr DiagnosticCode kNotFinite{
    "not-finite", Severity::error, "a value ran away to infinity or NaN",
    "The run stops at the first such value, since every later one would be meaningless. Look for a "
    "huge speed, weight, acceleration or stiffness on the thing that the message names."};
inline constexpr DiagnosticCode kDuplicateId{
    "duplicate-id", Severity::error, "two things have the same id",
    "A reference to the id could mean either, and a game would quietly take one of them. Give each "
    "its own id, or delete the copy."};

inline constexpr std::array kCoreCodes{&kUsage,  &kIo,    &kMissingFile, &kEncoding,
                                       &kSyntax, &kLimit, &kNotFinite,   &kDuplicateId};

}  // namespace sortie::code
