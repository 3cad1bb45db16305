#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace sortie {

/// `name`, with `_` for each character that a file's name cannot hold on some system.
inline std::string portable_name(std::string name) {
  const auto is_refused = [](char c) {
    return static_cast<unsigned char>(c) < ' ' ||
           std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos;
  };
  std::ranges::replace_if(name, is_refused, '_');
  return name;
}

}  // namespace sortie
