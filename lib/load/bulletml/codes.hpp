#pragma once

#include <array>

#include "formats/source/code.hpp"

namespace sortie::code {

inline constexpr DiagnosticCode kUnknownElement{
    "unknown-element", Severity::error, "a BulletML element is unknown or out of place",
    "Each element holds only certain others, and most of them only once. A game's player passes "
    "over the rest or crashes on it. Check the spelling, which is case sensitive, and the "
    "nesting."};
inline constexpr DiagnosticCode kMissingElement{
    "missing-element", Severity::error, "a BulletML element lacks a part that it needs",
    "A <fire> needs a bullet, a <repeat> its <times> and an action, a change its value and its "
    "<term>, and a reference its label. Add the part that the message names."};
inline constexpr DiagnosticCode kBadAttribute{
    "bad-attribute", Severity::error, "a BulletML attribute is unknown or has an unknown value",
    "Actions, bullets, fires and references take a label; directions, speeds, accelerations and "
    "the root take a type. A misspelt one would silently change the pattern, so correct it."};
inline constexpr DiagnosticCode kUnknownLabel{
    "unknown-label", Severity::error, "a reference names a label that nothing has",
    "An <actionRef>, <bulletRef> or <fireRef> needs an <action>, <bullet> or <fire> with the same "
    "label in the same file. Labels are case sensitive, and each of the three has its own."};
inline constexpr DiagnosticCode kBadExpression{
    "bad-expression", Severity::error, "an expression cannot be read",
    "In BulletML an expression is made of numbers, $rand, $rank, $1 to $9, the operators + - * / "
    "%, and brackets. In a gun or an event it may also have comparisons, a ? b : c, functions, "
    "variables, the row's other fields, and names such as t, lane, age and playerX. Each name must "
    "be known by the time that the field is needed."};
inline constexpr DiagnosticCode kDivisionByZero{
    "division-by-zero", Severity::error, "an expression divides by zero",
    "A game would get an infinite angle or speed, and hang or lose the bullet. If the divisor "
    "holds a variable, add something to it so that it is never 0."};
inline constexpr DiagnosticCode kRunawayScript{
    "runaway-script", Severity::error, "a BulletML script never lets the frame end",
    "BulletML has no conditions, so an action that refers to itself never stops, and must wait on "
    "its way round. One script may run 1,000,000 commands in a frame. Add a <wait> of at least 1."};
inline constexpr DiagnosticCode kUnusedLabel{
    "unused-label", Severity::warning, "a labelled action, bullet or fire is never used",
    "Nothing refers to it, or a later one has the same label and wins, so it never runs. Refer to "
    "it, or delete it."};
inline constexpr DiagnosticCode kNoTopAction{
    "no-top-action", Severity::warning, "a BulletML file has no action whose label starts with top",
    "Only such actions start by themselves, so this pattern fires nothing. Label its main action "
    "\"top\", or several \"top1\", \"top2\" and so on to run them side by side."};
inline constexpr DiagnosticCode kDoubleNegation{
    "double-negation", Severity::warning, "libbulletml reads -(-x) as -x",
    "The library that the original games use sets a sign where it should flip it, and sortie plays "
    "as it does. Other players give x. Remove both signs, or one, to say which is meant."};
inline constexpr DiagnosticCode kNestedLabel{
    "nested-label", Severity::warning, "a reference names an element that is inside another",
    "sortie, like most players, runs that element and comes back. libbulletml carries on with "
    "whatever follows it, or crashes. Move the element up, so that it is a child of <bulletml>."};

inline constexpr std::array kBulletmlCodes{&kUnknownElement, &kMissingElement, &kBadAttribute,
                                           &kUnknownLabel,   &kBadExpression,  &kDivisionByZero,
                                           &kRunawayScript,  &kUnusedLabel,    &kNoTopAction,
                                           &kDoubleNegation, &kNestedLabel};

}  // namespace sortie::code
