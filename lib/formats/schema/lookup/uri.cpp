#include "formats/schema/lookup/uri.hpp"

#include <algorithm>
#include <charconv>

#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"

namespace sortie::schema {

bool has_scheme(std::string_view uri) {
  const std::size_t end = uri.find_first_of(":/?#");
  return end != std::string_view::npos && uri[end] == ':';
}

std::string_view before_fragment(std::string_view uri) { return uri.substr(0, uri.find('#')); }

std::string_view fragment_of(std::string_view uri) {
  return uri.substr(std::min(uri.size(), before_fragment(uri).size() + 1));
}

std::string resolve_uri(std::string_view base, std::string_view reference) {
  if (has_scheme(reference)) return std::string(reference);
  const std::string_view path = before_fragment(reference);
  const std::string fragment(reference.substr(path.size()));
  if (path.empty()) return std::string(base) + fragment;
  const std::size_t scheme_end = base.find(':') + 1;
  if (path.starts_with("//")) return std::string(base.substr(0, scheme_end)).append(reference);
  const std::size_t path_start = base.substr(scheme_end).starts_with("//")
                                     ? std::min(base.size(), base.find('/', scheme_end + 2))
                                     : scheme_end;
  const std::string_view base_path = path_start < base.size() ? base.substr(path_start) : "/";
  return std::string(base.substr(0, path_start)) + path_beside(base_path, path) + fragment;
}

std::string without_percent_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = text[i];
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      i += 2;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

std::string without_tilde_escapes(std::string_view step) {
  std::string plain;
  for (std::size_t i = 0; i < step.size(); ++i) {
    const bool escaped = step[i] == '~' && i + 1 < step.size();
    plain += !escaped ? step[i] : step[++i] == '1' ? '/' : '~';
  }
  return plain;
}

std::string file_uri(const std::string& path) { return "file://" + os::real_path(path); }

}  // namespace sortie::schema
