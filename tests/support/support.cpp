#include "support/support.hpp"

#include <filesystem>
#include <random>
#include <stdexcept>

#include "formats/json/json.hpp"

namespace sortie::test {

Node Workspace::json(std::string text) {
  return parse_json(files, files.hold("test.json", std::move(text)));
}

std::vector<std::string> Workspace::codes() const {
  std::vector<std::string> found;
  for (const Diagnostic& diagnostic : diagnostics.sorted()) {
    found.emplace_back(diagnostic.code->name);
  }
  return found;
}

TempFolder::TempFolder() {
  const std::string name = "sortie-test-" + std::to_string(std::random_device()());
  root_ = (std::filesystem::temp_directory_path() / name).string();
  std::filesystem::create_directory(root_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string TempFolder::path(const std::string& name) const {
  return name.empty() ? root_ : root_ + "/" + name;
}

std::string TempFolder::write(const std::string& name, const std::string& bytes) const {
  Workspace().files.write(path(name), bytes);
  return path(name);
}

std::string TempFolder::read(const std::string& name) const {
  return std::string(Workspace().files.read_bytes(path(name)).bytes());
}

Diagnostic thrown_by(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.diagnostic();
  }
  throw std::logic_error("expected an Error, and none was thrown");
}

}  // namespace sortie::test
