#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/level/rebuild.hpp"
#include "commands/tiles/build.hpp"
#include "commands/tiles/terrain.hpp"

namespace sortie {

/// One level as a build leaves it, before anything is written.
class TilesDraft {
 public:
  /// Reads the level, makes the edits or the import, and rebuilds its visual layers.
  TilesDraft(const TilesBuildJob& job, const level::AutotileConfig& config,
             std::span<const level::Edit> edits, const std::string& input, Context& context);

  /// Prints what is stale, and returns whether nothing is.
  bool check();
  StaleLevel find_stale(bool draws);

  /// Null if the level is to be changed in place, and is right already.
  std::unique_ptr<Output> write();

  /// What `write` changed, as lines for standard error.
  [[nodiscard]] std::string summary() const;

 private:
  struct Change {
    std::string name;
    std::optional<std::size_t> index;
    level::Cells before;
    const level::Cells* after = nullptr;

    [[nodiscard]] bool needed() const { return !index || before != *after; }
  };

  [[nodiscard]] level::Level& level() const { return *opened_.level; }
  [[nodiscard]] bool in_place() const;
  void choose_format();
  void read_layers(level::Level& numbering);
  void edit(std::span<const level::Edit> edits);
  void import_from(level::Level& other);
  void rebuild_layers();
  void mend_terrains(std::span<const level::Edit> edits, const std::string& input);
  std::vector<level::Splice> splices();

  const TilesBuildJob& job_;
  const level::AutotileConfig& config_;
  Context& context_;
  std::string path_;
  level::OpenLevel opened_;
  const level::Format* new_format_ = nullptr;  ///< Null if the level stays in its own.
  std::size_t physical_index_ = 0;
  level::Cells physical_;
  std::vector<level::VisualLayer> visuals_;
  std::vector<level::Cells> saved_visuals_;  ///< As in the file, where an import has overlaid them.
  std::vector<MendedLayer> mended_;
  std::vector<Change> changes_;
  bool is_misplaced_ = false;  ///< A visual layer's saved offset is wrong.
};

}  // namespace sortie
