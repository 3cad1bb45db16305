#pragma once

#include <string>
#include <vector>

#include "runtime/stage/model.hpp"
#include "runtime/trace/run_info.hpp"

namespace sortie::stage {

/// The setting, with a look for each kind of thing that the model can show.
struct LookTable {
  LookTable(const Model& model, std::vector<Verse> verses, bool shows_names = false);

  [[nodiscard]] std::uint32_t of_bullet(std::uint32_t gun, bool is_friendly) const {
    return of_gun[2 * gun + (is_friendly ? 1 : 0)];
  }

  /// The constructor does this. Given the model with more mounts, it appends their looks.
  void add_bullet_looks(const Model& model);
  /// The constructor does this, unless a gun plays alone.
  void add_gunner_looks(const Model& model);

  RunInfo info;
  std::vector<std::uint32_t> of_entry;
  std::vector<std::uint32_t> of_gun;         ///< For each, the enemies' and then the player's.
  std::vector<std::string> bullet_prefixes;  ///< `ENTRY/GUN/` for each mount.

 private:
  [[nodiscard]] std::string label_of(const std::string& plain, const std::string& name,
                                     std::int64_t id) const;
  std::uint32_t add(Look look);
};

}  // namespace sortie::stage
