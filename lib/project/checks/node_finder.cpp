#include "project/checks/node_finder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"

namespace sortie::checks {
namespace {

/// Godot numbers a second node of one name.
std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

void descend(std::vector<const SceneNode*>& trail, std::string_view path) {
  for (std::string_view step; take_path_step(path, step);) {
    if (const SceneNode* child = trail.back()->child(step)) trail.push_back(child);
  }
}

}  // namespace

NodeFinder::NodeFinder(Checker& checker, std::span<const GodotScene* const> scenes)
    : checker_(checker) {
  for (const GodotScene* scene : scenes) {
    root_names_.emplace(scene->root->name);
    if (checker.spawned_scenes.contains(scene->source->name()))
      spawned_names_.emplace(scene->root->name);
    auto instance = scene->instances.begin();
    for (const SavedNode& saved : scene->saved) {
      if (instance == scene->instances.end() || instance->section != saved.section) continue;
      users_[(instance++)->scene].push_back({scene, saved.path});
    }
  }
  for (const Script& script : checker.scripts)
    given_names_.insert(script.outline.given_names.begin(), script.outline.given_names.end());
  for (const Source* source : checker.settings) {
    for (const GodotSection& section : parse_godot_text(checker.files, *source)) {
      if (section.tag != "autoload") continue;
      for (const GodotEntry& entry : section.properties) root_names_.emplace(entry.key);
    }
  }
  knows_every_root_ = checker.broken_files.empty() &&
                      std::ranges::none_of(checker.result.contents, [](const std::string& path) {
                        return path.ends_with(".scn") || path.ends_with(".cs");
                      });
}

const NodeFinder::SceneFacts& NodeFinder::facts_of(const GodotScene& scene) {
  const auto [known, is_new] = facts_.try_emplace(&scene);
  SceneFacts& facts = known->second;
  if (!is_new) return facts;
  if (scene.base != nullptr) facts = facts_of(*scene.base);
  for (const SavedNode& saved : scene.saved) {
    const std::string_view name = std::string_view(saved.path).substr(saved.path.rfind('/') + 1);
    facts.paths.emplace(name, saved.path);
    if (godot_value(checker_.files, saved.section->property("unique_name_in_owner")).boolean())
      facts.unique_paths[name] = saved.path;
    const ScriptChain chain = checker_.scripts_of(saved.section->property("script"));
    facts.does_anything |= !chain.is_whole;
    for (const Script* script : chain.scripts) {
      facts.adds_nodes |= script->outline.adds_nodes;
      facts.moves_nodes |= script->outline.moves_nodes;
      facts.does_anything |= script->outline.adds_nodes && script->outline.computes_names;
    }
  }
  return facts;
}

bool NodeFinder::enter_unique(Trail& trail, std::string_view name) {
  for (std::size_t size = trail.size(); size > 0; --size) {
    if (trail[size - 1]->root_of == nullptr) continue;
    const auto& paths = facts_of(*trail[size - 1]->root_of).unique_paths;
    const auto found = paths.find(name);
    if (found == paths.end()) continue;
    trail.resize(size);
    descend(trail, found->second);
    return true;
  }
  return false;
}

std::optional<MissingNode> NodeFinder::follow(const GodotScene& scene, const std::string& from,
                                              std::string_view path) {
  Trail trail{scene.root};
  descend(trail, from);
  for (std::string_view step; take_path_step(path, step);) {
    const SceneNode* here = trail.back();
    if (step == "..") {
      if (trail.size() == 1) return {};
      trail.pop_back();
    } else if (const SceneNode* child = here->child(step)) {
      trail.push_back(child);
    } else if (!step.starts_with('%') || !enter_unique(trail, step.substr(1))) {
      // A name with "@" is one that the engine made up.
      if (here->is_unread || step.find('@') != step.npos) return {};
      if (step.starts_with('%') && scene.root->is_unread) return {};
      return MissingNode{std::string(step), here};
    }
  }
  return {};
}

bool NodeFinder::may_be_added(const GodotScene& scene, const MissingNode& missing, bool at_start) {
  const std::string_view name =
      std::string_view(missing.step).substr(missing.step.starts_with('%'));
  const auto is_among = [&](const ScriptOutline::Names& names) {
    return names.contains(name) || names.contains(without_number(name));
  };
  if (is_among(given_names_)) return true;
  if (missing.last == nullptr) return !knows_every_root_ || is_among(root_names_);
  const bool is_unique = name.size() < missing.step.size();
  if (!is_unique && !at_start && is_among(spawned_names_)) return true;
  return std::ranges::any_of(
      std::array{&scene, missing.last->root_of}, [&](const GodotScene* each) {
        if (each == nullptr || is_unique) return false;
        const SceneFacts& facts = facts_of(*each);
        return facts.does_anything || (facts.adds_nodes && is_among(spawned_names_)) ||
               (facts.moves_nodes && !at_start && facts.paths.contains(name));
      });
}

bool NodeFinder::any_user(const GodotScene& scene, const std::string& path, const Test& test) {
  // Past this a project has a flood of findings, and each must not cost a search of the whole.
  constexpr std::int64_t kMostTried = 5'000'000;
  std::set<const GodotScene*> seen;
  for (std::deque<User> waiting{{&scene, path}}; !waiting.empty(); waiting.pop_front()) {
    for (const User& user : users_[waiting.front().scene]) {
      if (++users_tried_ > kMostTried) return false;
      const std::string there = node_path_below(user.path, waiting.front().path);
      if (test(*user.scene, there)) return true;
      if (seen.insert(user.scene).second) waiting.push_back({user.scene, there});
    }
  }
  return false;
}

std::optional<MissingNode> NodeFinder::why_missing(const GodotScene& scene, const std::string& from,
                                                   std::string_view path, bool at_start) {
  path = path.substr(0, path.find(':'));
  std::optional<MissingNode> missing;
  if (path.starts_with("/root/")) {
    missing = MissingNode{std::string(path.substr(6, path.find('/', 6) - 6))};
  } else if (!path.starts_with('/')) {
    missing = follow(scene, from, path);
  }
  if (!missing || missing->step.empty() || may_be_added(scene, *missing, at_start)) return {};
  const auto has_it = [&](const GodotScene& outer, const std::string& there) {
    return !follow(outer, there, path);
  };
  return missing->last != nullptr && any_user(scene, from, has_it) ? std::nullopt : missing;
}

std::string NodeFinder::hint_for(const GodotScene& scene, const MissingNode& missing) {
  const SceneFacts& facts = facts_of(scene);
  const bool is_unique = missing.step.starts_with('%');
  const std::string_view name = std::string_view(missing.step).substr(is_unique ? 1 : 0);
  if (missing.last == nullptr) return "no autoload, and no scene's root, has that name";
  if (const auto elsewhere = facts.paths.find(name); elsewhere != facts.paths.end()) {
    return fmt::format(
        fmt::runtime(is_unique ? "{} is not marked as a unique name" : "the scene has one at {}"),
        in_quotes(elsewhere->second));
  }
  std::vector<std::string> names;
  const auto add_names = [&](const auto& by_name) {
    for (auto at = by_name.begin(); at != by_name.end() && std::ssize(names) < kMostSuggested; ++at)
      names.emplace_back(at->first);
  };
  if (is_unique) {
    add_names(facts.unique_paths);
  } else if (missing.last->children != nullptr) {
    add_names(missing.last->children->by_name);
  }
  const auto near = checker_.words.nearest(name, names);
  return did_you_mean(near);
}

}  // namespace sortie::checks
