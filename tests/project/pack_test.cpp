#include <catch2/catch.hpp>
#include <map>

#include "project/project.hpp"
#include "support/support.hpp"

namespace sortie {
namespace {

/// Files that are on no disk.
class MemoryPack final : public FileSystem {
 public:
  std::map<std::string, std::string> files;

  [[nodiscard]] std::unique_ptr<Reader> open(const std::string& path, Span named_at,
                                             const OtherCase& /*other_case*/) const override {
    if (!files.contains(path)) fail_reading(path, named_at, "not in the pack");
    return std::make_unique<BytesReader>(files.at(path));
  }
  [[nodiscard]] bool is_plain_file(const std::string& path) const override {
    return files.contains(path);
  }
  [[nodiscard]] bool is_folder(const std::string& path) const override {
    return !entries_of(path).empty();
  }
  [[nodiscard]] std::vector<FolderEntry> entries_of(const std::string& folder) const override {
    const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
    std::vector<FolderEntry> entries;
    for (const auto& [path, bytes] : files) {
      if (!path.starts_with(prefix)) continue;
      const std::size_t slash = path.find('/', prefix.size());
      const std::string name = path.substr(prefix.size(), slash - prefix.size());
      if (entries.empty() || entries.back().name != name)
        entries.push_back({name, slash == path.npos, slash != path.npos});
    }
    return entries;
  }
};

TEST_CASE("a project is read from the file system that its Files was given") {
  MemoryPack pack;
  pack.files = {{"game/project.godot", "config_version=5\n"},
                {"game/levels/cave.tscn", "[gd_scene format=3 uid=\"uid://cave\"]\n"},
                {"README.md", "packed"}};
  test::Workspace on_disk;
  Files packed(on_disk.out, pack);
  Files fork = packed.fork(on_disk.out);

  const std::string home = "game/levels/other.tscn";
  Project project(fork, home);
  CHECK(project.find(home, "res://levels/cave.tscn") == "game/levels/cave.tscn");
  CHECK(project.find(home, "uid://cave") == "game/levels/cave.tscn");
  CHECK(fork.system().expand_path_glob("game/**/*.tscn").size() == 1);

  // The two serve one thread, and neither sees the other's files.
  CHECK(fork.read_text("README.md").bytes() == "packed");
  CHECK(on_disk.files.read_text("README.md").bytes() != "packed");
  CHECK_FALSE(fork.system().is_plain_file("CHANGELOG.md"));
}

}  // namespace
}  // namespace sortie
