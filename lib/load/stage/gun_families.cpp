// Child and trail guns.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "load/stage/codes.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {
namespace {

std::uint32_t linked_gun(const Node& link, std::uint32_t parent, std::vector<const Node*>& rows,
                         Loading& loading) {
  std::vector<Gun>& guns = loading.model.guns;
  // A struct that is dumped whole has 0 for none.
  if (!link || (link.number(1) == 0 && !loading.guns.has(0))) return kNone;
  if (!link.is_object()) return loading.guns.use(link, loading.diagnostics);
  Gun gun = read_gun(link, loading);
  gun.id = guns[parent].id;
  gun.is_in_place = true;
  if (!loading.model.bullets.empty()) gun.bullet = bullet_of_gun(link, loading);
  guns.push_back(std::move(gun));
  rows.push_back(&link);
  return static_cast<std::uint32_t>(guns.size() - 1);
}

/// Gives each gun the greatest `value` among the guns that it leads to.
std::vector<double> greatest_below(const std::vector<Gun>& guns, auto value) {
  std::vector<std::vector<std::uint32_t>> parents(guns.size());
  std::vector<std::pair<double, std::uint32_t>> sources;
  for (std::uint32_t index = 0; index < guns.size(); ++index) {
    sources.emplace_back(-value(guns[index]), index);
    for (const std::uint32_t below : {guns[index].child, guns[index].trail}) {
      if (below != kNone) parents[below].push_back(index);
    }
  }
  std::sort(sources.begin(), sources.end());
  std::vector<double> greatest(guns.size(), -1);
  for (const auto& [negated, source] : sources) {
    for (std::vector<std::uint32_t> open = parents[source]; !open.empty();) {
      const std::uint32_t gun = open.back();
      open.pop_back();
      if (greatest[gun] >= 0) continue;
      greatest[gun] = -negated;
      open.insert(open.end(), parents[gun].begin(), parents[gun].end());
    }
  }
  return greatest;
}

void note_widest_radii(Model& model) {
  const std::vector<double> widest = greatest_below(model.guns, [&](const Gun& gun) {
    return gun.bullet < model.bullets.size() ? model.bullets[gun.bullet].radius : 0;
  });
  for (std::size_t index = 0; index < widest.size(); ++index)
    model.guns[index].widest_radius = widest[index];
}

/// Has each bullet keep the variables that the guns which it leads to use.
void carry_family_variables(Model& model) {
  std::vector<Gun>& guns = model.guns;
  std::vector<VariableSet> carried(guns.size());
  for (std::size_t variable = 0; variable < model.variables.size(); ++variable) {
    const VariableSet one = VariableSet{1} << variable;
    const std::vector<double> used = greatest_below(guns, [&](const Gun& gun) {
      return gun.formulas && ((gun.formulas->variables() | gun.formulas->set_by_shot) & one) != 0
                 ? 1.0
                 : 0.0;
    });
    for (std::size_t index = 0; index < guns.size(); ++index)
      carried[index] |= used[index] > 0 ? one : 0;
  }
  for (std::size_t index = 0; index < guns.size(); ++index) {
    if (carried[index] != 0) carry_variables(guns[index], carried[index]);
  }
}

/// Marks the guns that read a variable which the player's place may have reached. True if there is
/// a new one, which may pass the doubt on.
bool mark_unsure_readers(std::vector<Gun>& guns) {
  const bool has_unsure_stream = std::ranges::any_of(guns, &Gun::has_unsure_stream);
  VariableSet unsure = 0;
  for (const Gun& gun : guns) {
    if (gun.formulas && (gun.aims() || gun.watches_player() || (has_unsure_stream && gun.draws())))
      unsure |= gun.formulas->set_by_shot;
  }
  bool has_new = false;
  for (Gun& gun : guns) {
    if (gun.formulas && (gun.formulas->reads & unsure) != 0)
      has_new |= !std::exchange(gun.reads_unsure_variable, true);
  }
  return has_new;
}

/// Marks each family that both draws and reacts to the player. A gun that reads what such a family
/// has drawn reacts too, so this goes on until it finds no new reader.
void mark_unsure_streams(std::vector<Gun>& guns) {
  const auto reacts = [](const Gun& gun) { return gun.aims() || gun.watches_player() ? 1.0 : 0.0; };
  const std::vector<double> drawing =
      greatest_below(guns, [](const Gun& gun) { return gun.draws() ? 1.0 : 0.0; });
  do {
    const std::vector<double> reacting = greatest_below(guns, reacts);
    for (std::size_t index = 0; index < guns.size(); ++index) {
      guns[index].has_unsure_stream =
          drawing[index] > 0 && std::max(reacting[index], reacts(guns[index])) > 0;
    }
  } while (mark_unsure_readers(guns));
}

}  // namespace

void link_guns(std::vector<const Node*> rows, Loading& loading) {
  std::vector<Gun>& guns = loading.model.guns;
  Diagnostics& diagnostics = loading.diagnostics;
  for (std::uint32_t index = 0; index < rows.size(); ++index) {
    for (const auto& [key, member] :
         {std::pair{"childGun", &Gun::child}, {"trailGun", &Gun::trail}}) {
      const Node& link = (*rows[index])[key];
      const std::uint32_t linked = linked_gun(link, index, rows, loading);
      if (linked == kNone) continue;
      if (guns[linked].pattern || guns[index].pattern) {
        diagnostics.report(code::kConflictingFields, link.span(),
                           "a gun that plays BulletML cannot be, or have, a child or trail gun");
      } else if (member == &Gun::trail && guns[linked].varies_its_timing()) {
        diagnostics.report(code::kConflictingFields, link.span(),
                           "the bursts and intervals of a trail gun cannot vary from shot to shot",
                           "to leave shots out, make its shotWays 0 for them");
      } else if (member == &Gun::child && !guns[index].bullets_end()) {
        if (loading.is_wrong(*rows[index])) continue;
        loading.disuse(link).report(code::kNoEffect, link.span(),
                                    "this child is never fired, as the bullets have no lifetime",
                                    "set bulletLifetime");
      } else {
        guns[index].*member = linked;
      }
      if (guns[linked].attached && guns[linked].is_in_place && !loading.is_wrong(link) &&
          (member == &Gun::child || !guns[linked].orbits())) {
        diagnostics.report(code::kNoEffect, link["bulletAttached"].span(),
                           "the bullets of a child or trail gun cannot be attached",
                           "only those of a trail gun with a bulletOrbitSpeed can");
      }
    }
  }
  if (std::ranges::any_of(guns, &Gun::has_offspring)) {
    note_widest_radii(loading.model);
    carry_family_variables(loading.model);
  }
  mark_unsure_streams(guns);
  loading.gun_rows = std::move(rows);
}

}  // namespace sortie::stage
