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
    "file. JSON allows no comments and no trailing commas: put notes under a \"comment\" key. "
    "With a schema of your own, a .jsonc file or --jsonc allows both."};
inline constexpr DiagnosticCode kLimit{
    "limit", Severity::error, "the input is past one of sortie's limits",
    "The limits keep a slip, such as an extra zero, from taking all of a build machine's memory or "
    "time. The message names the limit. Split the input, or lower the count."};
/// To users this is one more limit. It has its own object because it says nothing about the input,
/// so it is never a verdict.
inline constexpr DiagnosticCode kMemory = kLimit;
inline constexpr DiagnosticCode kNotFinite{
    "not-finite", Severity::error, "a value ran away to infinity or NaN",
    "The run stops at the first such value, since every later one would be meaningless. Look for a "
    "huge speed, weight, acceleration or stiffness on the thing that the message names."};
inline constexpr DiagnosticCode kDuplicateId{
    "duplicate-id", Severity::error, "two things have the same id",
    "A reference to the id could mean either, and a game would quietly take one of them. Give each "
    "its own id, or delete the copy."};
inline constexpr DiagnosticCode kDuplicateKey{
    "duplicate-key", Severity::error, "an object has the same key twice",
    "Most JSON readers keep one of the two without a word, and they disagree on which. It is often "
    "left by a merge or a paste. Delete the one that is out of date."};
inline constexpr DiagnosticCode kUnknownKey{
    "unknown-key", Severity::error, "a key is not part of the format",
    "A misspelt key would be passed over and its default used, so the check would not be of the "
    "data that you meant. Fix the spelling. To keep data of your own, start its key with \"x-\"."};
inline constexpr DiagnosticCode kMissingKey{
    "missing-key", Severity::error, "a required key is absent",
    "The field has no default. Add it to the object that the caret points at. `sortie schema KIND` "
    "lists every field."};
inline constexpr DiagnosticCode kWrongType{
    "wrong-type", Severity::error, "a value is of the wrong type",
    "The usual cause is a number in quotes, or a fraction where a whole number belongs. 3.0 counts "
    "as a whole number."};
inline constexpr DiagnosticCode kOutOfRange{
    "out-of-range", Severity::error, "a number, length or count is outside its bounds",
    "The message gives the bound. Check the sign and the unit: scenes count per second, and guns "
    "and stages per tick."};
inline constexpr DiagnosticCode kInvalidValue{
    "invalid-value", Severity::error, "a value is not one that the field allows",
    "The message says what is allowed. In sortie's own formats, the choices of a field ignore case "
    "and underscores."};
inline constexpr DiagnosticCode kBadSchema{
    "bad-schema", Severity::error, "a schema given to --schema cannot be used",
    "sortie reads drafts 4, 6, 7, 2019-09 and 2020-12, as the schema's \"$schema\" says, and "
    "draft-07 if it says nothing. It refuses a keyword of a later draft, since passing over one "
    "would let bad data through. A $ref may name a local file by its path or its $id, and is "
    "never fetched from the network: --ref adds places to look."};
inline constexpr DiagnosticCode kIgnoredKeyword{
    "ignored-keyword", Severity::warning, "a keyword of your schema checks nothing",
    "Data that it was meant to refuse will pass. It is misspelt, or stands beside a $ref in "
    "draft-07 or earlier, which ignore it there. Mend the spelling; put the $ref in an allOf, or "
    "name 2020-12 in \"$schema\". A keyword of your own should start with \"x-\"."};
inline constexpr DiagnosticCode kWrongFormat{
    "wrong-format", Severity::warning, "a value breaks the `format` of your schema",
    "JSON Schema makes `format` a note and not a rule, so this is a warning. --check-formats makes "
    "it a rule, and the value an error."};
inline constexpr DiagnosticCode kUncheckedFile{
    "unchecked-file", Severity::warning, "no schema took a data file",
    "It is a JSON, YAML or CSV file in a folder that was checked, and any mistake in it would "
    "pass. Give it a schema with --schema GLOB=FILE. A schema of `true` takes files that need no "
    "check."};
inline constexpr DiagnosticCode kUnknownId{
    "unknown-id", Severity::error, "a value marked x-ref names no id",
    "No value in the files of this run is marked x-id with that kind and spelling. Correct it, or "
    "check the file that holds the id in the same run."};
inline constexpr DiagnosticCode kBadSet{
    "bad-set", Severity::error, "a --set does not lead to a field",
    "The form is PATH=VALUE, with dots between the steps of the path. In a list, a step is an id, "
    "or a component's name or type, and [1] is an index: agents.scout.components.flank.weight=2."};

inline constexpr DiagnosticCode kNoEffect{
    "no-effect", Severity::warning, "a value or an event changes nothing",
    "It is read, but what plays is the same without it, so the check may not be of what you meant. "
    "The message says what else it needs. Correct it or delete it."};

inline constexpr std::array kCoreCodes{
    &kUsage,      &kIo,           &kMissingFile,  &kEncoding,   &kSyntax,     &kLimit,
    &kNotFinite,  &kDuplicateId,  &kDuplicateKey, &kUnknownKey, &kMissingKey, &kWrongType,
    &kOutOfRange, &kInvalidValue, &kBadSchema,    &kBadSet,     &kNoEffect,   &kIgnoredKeyword,
    &kUnknownId,  &kWrongFormat,  &kUncheckedFile};

}  // namespace sortie::code
