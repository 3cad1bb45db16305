#pragma once

#include <string>
#include <string_view>

namespace sortie::schema {

bool has_scheme(std::string_view uri);
std::string_view before_fragment(std::string_view uri);
/// The part of an address after `#`.
std::string_view fragment_of(std::string_view uri);

/// RFC 3986, section 5.2.
std::string resolve_uri(std::string_view base, std::string_view reference);

std::string without_percent_escapes(std::string_view text);
/// One step of a JSON pointer, as the key that it names.
std::string without_tilde_escapes(std::string_view step);

/// A file's address, whichever path leads to the file.
std::string file_uri(const std::string& path);

}  // namespace sortie::schema
