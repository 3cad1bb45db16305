#pragma once

#include <span>
#include <string>

#include "formats/source/node.hpp"

namespace sortie::schema {

/// As `multipleOf` has it, in decimal: 0.07 is a multiple of 0.01.
bool is_multiple(double number, double unit);

/// The first item that equals an earlier one, or null. Linear in their size.
const Node* first_repeat(std::span<const Node> items);

/// The pattern by which a published schema takes these choices in any spelling.
std::string spelling_pattern(std::span<const Node> choices);

}  // namespace sortie::schema
