#pragma once

#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"

// The files that a studio's schema is written in, or checks.

namespace sortie {

enum class Syntax { unknown, json, jsonc, yaml, csv };

/// By the extension.
Syntax syntax_of(std::string_view path);

/// A file of an unknown extension is YAML if it starts with `---` or `%YAML`, and else JSON.
/// `allows_comments` turns JSON into JSON with comments.
Syntax syntax_of(const Source& source, bool allows_comments);

/// The one value of a JSON file, or the documents of a YAML one. Never empty. Throws `Error`.
std::vector<Node> parse_documents(Files& files, const Source& source, bool allows_comments);

}  // namespace sortie
