#pragma once

#include <array>

#include "formats/source/code.hpp"

/// What the syntax and schema passes find, in a file of any kind.
namespace sortie::code {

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
    "sortie checks against draft-07. It refuses a keyword of a later draft, since passing over one "
    "would let bad data through. A $ref may name a local file, and is never fetched from the "
    "network."};
inline constexpr DiagnosticCode kBadSet{
    "bad-set", Severity::error, "a --set does not lead to a field",
    "The form is PATH=VALUE, with dots between the steps of the path. In a list, a step is an id, "
    "or a component's name or type, and [1] is an index: agents.scout.components.flank.weight=2."};

inline constexpr std::array kDocumentCodes{&kDuplicateKey, &kUnknownKey, &kMissingKey,
                                           &kWrongType,    &kOutOfRange, &kInvalidValue,
                                           &kBadSchema,    &kBadSet};

}  // namespace sortie::code
