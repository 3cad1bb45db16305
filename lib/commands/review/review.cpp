#include "commands/review/review.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace sortie::review {

std::string Mover::key() const {
  return fmt::format("{}:{} {}", std::filesystem::path(file).lexically_normal().generic_string(),
                     line, name);
}

std::string Mover::place() const { return line > 0 ? fmt::format("{}:{}", file, line) : file; }

}  // namespace sortie::review
