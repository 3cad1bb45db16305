#include "commands/review/review.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "os/native_path.hpp"

namespace sortie::review {

std::string Mover::key() const {
  return fmt::format("{}:{} {}", native_path(file).lexically_normal().generic_string(), line, name);
}

std::string Mover::place() const { return line > 0 ? fmt::format("{}:{}", file, line) : file; }

}  // namespace sortie::review
