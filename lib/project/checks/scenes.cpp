// The checks that need a scene's node tree.

#include <fmt/core.h>

#include <algorithm>

#include "formats/godot/value_check.hpp"
#include "formats/source/text.hpp"
#include "project/checks/node_finder.hpp"

namespace sortie::checks {
namespace {

/// The engine's own methods are not known here, so only a name that is plainly a handler counts.
bool is_handler_name(std::string_view method) {
  return method.starts_with('_') || method.starts_with("on_");
}

/// The engine's properties that are useless unless their node is there.
bool is_needed_node_path(std::string_view key) {
  return key == "remote_path" || key == "node_a" || key == "node_b" || key == "anim_player";
}

class SceneCheck {
 public:
  SceneCheck(Checker& checker, std::span<const GodotScene* const> scenes)
      : checker_(checker), files_(checker.files), finder_(checker, scenes) {}

  void check(const GodotScene& scene) {
    reported_.clear();
    for (const SavedNode& saved : scene.saved) {
      report_fault(saved);
      const SceneNode* node = scene.find(saved.path);
      if (node == nullptr || saved.fault != SavedNode::Fault::none) continue;
      if (saved.section->properties.empty()) continue;
      const ScriptChain chain = checker_.scripts_of(node->property("script"));
      check_exported_paths(checker_, *saved.section, chain);
      if (saved.section->property("script") != nullptr) check_script_uses(scene, saved, chain);
      for (const GodotEntry& entry : saved.section->properties) {
        if (chain.has_variable(entry.key) || is_needed_node_path(entry.key))
          check_saved_paths(scene, saved, entry);
        if (entry.key.starts_with("libraries") || entry.key.starts_with("anims/"))
          check_animations(scene, saved, *node, entry.value);
      }
    }
    for (const SceneConnection& connection : scene.connections) check_connection(scene, connection);
  }

  /// A path that some scenes have may be used only in those, unless it is always followed.
  void report_script_uses() {
    for (const Script& script : checker_.scripts) {
      std::set<std::string> reported;
      const std::vector<UseResults>& all = uses_[&script];
      for (std::size_t i = 0; i < all.size(); ++i) {
        const ScriptNodeUse& use = script.outline.nodes[i];
        const UseResults& results = all[i];
        if (results.misses.empty() || (results.is_found && !use.always_runs)) continue;
        const bool is_nowhere = !results.is_found && results.misses.size() > 1;
        for (const auto& [scene, missing] : results.misses) {
          const std::string& file = scene->source->name();
          const std::string message =
              is_nowhere ? "no scene with this script has a node " + in_quotes(use.text)
                         : fmt::format("{} has no node {}", checker_.resource_name(file),
                                       in_quotes(use.text));
          const std::string cause = (is_nowhere ? "" : file) + '\n' + missing.step;
          if (!reported.insert(cause).second) continue;
          checker_.report(code::kMissingNode, use.where, message, finder_.hint_for(*scene, missing),
                          file);
        }
      }
    }
  }

 private:
  struct UseResults {
    bool is_found = false;
    std::vector<std::pair<const GodotScene*, MissingNode>> misses;  ///< One for each scene.
  };

  std::string_view attribute(const GodotSection& section, std::string_view key) {
    return godot_value(files_, section.attribute(key)).text();
  }

  void report_fault(const SavedNode& saved) {
    using Fault = SavedNode::Fault;
    if (saved.fault == Fault::none) return;
    const GodotSection& section = *saved.section;
    const std::string name = in_quotes(attribute(section, "name"));
    if (saved.fault == Fault::no_parent) {
      checker_.report(code::kLostNode, section.heading,
                      fmt::format("node {} has the parent {}, which is not there", name,
                                  in_quotes(attribute(section, "parent"))),
                      "Godot moves it to the root, under another name");
    } else if (saved.fault == Fault::same_name) {
      checker_.report(code::kLostNode, section.heading,
                      fmt::format("the scene has a node {} already", in_quotes(saved.path)),
                      "a path reaches only one of the two");
    } else {
      checker_.report(
          code::kLostNode, section.heading,
          fmt::format("this overrides a node {}, which is not there", in_quotes(saved.path)),
          "Godot drops what is saved here");
    }
  }

  void check_script_uses(const GodotScene& scene, const SavedNode& saved,
                         const ScriptChain& chain) {
    ScriptChain derived;
    for (const Script* script : chain.scripts) {
      if (script->outline.error) return;
      std::vector<UseResults>& all = uses_[script];
      all.resize(script->outline.nodes.size());
      for (std::size_t i = 0; i < all.size(); ++i) {
        const ScriptNodeUse& use = script->outline.nodes[i];
        if (derived.has_function(use.function)) continue;
        const bool at_start = use.function.empty() && use.always_runs;
        auto missing = finder_.why_missing(scene, saved.path, use.text, at_start);
        UseResults& results = all[i];
        results.is_found = results.is_found || !missing;
        if (missing && (results.misses.empty() || results.misses.back().first != &scene))
          results.misses.emplace_back(&scene, std::move(*missing));
      }
      derived.scripts.push_back(script);
    }
  }

  void check_saved_paths(const GodotScene& scene, const SavedNode& saved, const GodotEntry& entry) {
    check_godot_value(entry.value, [&](std::string_view type, Span part) {
      if (type != "NodePath") return;
      const std::string_view path = godot_value(files_, part).text();
      const auto missing = finder_.why_missing(scene, saved.path, path, false);
      if (!missing) return;
      checker_.report(code::kMissingNode, part,
                      fmt::format("the {} of node {} is {}, which names no node", entry.key,
                                  in_quotes(attribute(*saved.section, "name")), in_quotes(path)),
                      finder_.hint_for(scene, *missing));
    });
  }

  /// An animation in a file of its own may serve scenes with other nodes, and is not followed.
  void check_animations(const GodotScene& scene, const SavedNode& player, const SceneNode& node,
                        Span value, bool is_in_library = false) {
    check_godot_value(value, [&](std::string_view type, Span part) {
      if (type != "SubResource") return;
      const GodotSection* resource = godot_referred_section(files_, part);
      if (resource == nullptr) return;
      const GodotEntry* library = resource->property("_data");
      if (library != nullptr && !is_in_library)
        return check_animations(scene, player, node, library->value, true);
      const std::string_view root = godot_value(files_, node.property("root_node")).text("..");
      for (const GodotEntry& entry : resource->properties) {
        if (entry.key.starts_with("tracks/") && entry.key.ends_with("/path"))
          check_track(scene, player, root, *resource, entry);
      }
    });
  }

  void check_track(const GodotScene& scene, const SavedNode& player, std::string_view root,
                   const GodotSection& animation, const GodotEntry& track) {
    const std::string_view whole = godot_value(files_, &track).text();
    const std::string_view path = whole.substr(0, whole.find(':'));
    if (path.starts_with('/') || finder_.why_missing(scene, player.path, root, false)) return;
    const auto missing =
        finder_.why_missing(scene, player.path, node_path_below(root, path), false);
    if (!missing || reported_.contains(missing->step)) return;
    const std::string enabled =
        fmt::format("{}/enabled", track.key.substr(0, track.key.rfind('/')));
    if (!godot_value(files_, animation.property(enabled)).boolean(true)) return;
    reported_.insert(missing->step);
    checker_.report(
        code::kMissingNode, track.value,
        fmt::format("an animation has a track for {}, which names no node", in_quotes(path)),
        finder_.hint_for(scene, *missing));
  }

  bool may_have_method(const GodotScene& scene, const std::string& path, std::string_view method) {
    const SceneNode* node = scene.find(path);
    if (node == nullptr || (node->is_unread && node->property("script") == nullptr)) return true;
    const ScriptChain chain = checker_.scripts_of(node->property("script"));
    return !chain.is_whole || chain.has_function(method);
  }

  void check_connection(const GodotScene& scene, const SceneConnection& connection) {
    const GodotSection& section = *connection.section;
    const std::string signal = in_quotes(attribute(section, "signal"));
    for (const auto& [key, path] :
         {std::pair("from", &connection.from), std::pair("to", &connection.to)}) {
      if (scene.find(*path) != nullptr) continue;
      const SceneNode* last = scene.root;
      std::string_view step;
      for (std::string_view rest = *path;
           take_path_step(rest, step) && last->child(step) != nullptr;)
        last = last->child(step);
      // A name with "@" is one that the engine made up, for a node that a script adds.
      if (last->is_unread || step == ".." || step.find_first_of("%@") != step.npos) return;
      if (!reported_.insert("signal " + std::string(step)).second) return;
      return checker_.report(code::kDeadConnection, section.attribute(key)->value,
                             fmt::format("signal {} is connected {} {}, which names no node",
                                         signal, key, in_quotes(*path)),
                             finder_.hint_for(scene, {std::string(step), last}));
    }
    const std::string_view method = attribute(section, "method");
    const auto has_it = [&](const GodotScene& each, const std::string& path) {
      return may_have_method(each, path, method);
    };
    if (!is_handler_name(method) || has_it(scene, connection.to) ||
        finder_.any_user(scene, connection.to, has_it)) {
      return;
    }
    const ScriptChain chain = checker_.scripts_of(scene.find(connection.to)->property("script"));
    std::string lack =
        fmt::format("node {} has no script", in_quotes(scene.find(connection.to)->name));
    std::string script;
    std::vector<std::string> methods;
    if (!chain.scripts.empty()) {
      script = chain.scripts.front()->source->name();
      lack = checker_.resource_name(script) + " has no such method";
      const auto& own = chain.scripts.front()->outline.functions;
      methods.assign(own.begin(),
                     std::next(own.begin(), std::min(std::ssize(own), kMostSuggested)));
    }
    if (!reported_.insert(fmt::format("{}:{}", lack, method)).second) return;
    const auto near = checker_.words.nearest(method, methods);
    checker_.report(code::kDeadConnection, section.attribute("method")->value,
                    fmt::format("signal {} calls {}, but {}", signal, in_quotes(method), lack),
                    did_you_mean(near), script);
  }

  Checker& checker_;
  Files& files_;
  NodeFinder finder_;
  std::unordered_map<const Script*, std::vector<UseResults>> uses_;  ///< As `outline.nodes`.
  /// What the scene in hand has been found to lack: nodes' names, and methods with their script.
  std::set<std::string> reported_;
};

}  // namespace

void check_scenes(Checker& checker) {
  std::vector<const GodotScene*> scenes;
  for (const Source* source : checker.resources) {
    checker.attempt([&] {
      for (const GodotSection& section : parse_godot_text(checker.files, *source)) {
        if (section.tag != "node" && section.property("script") != nullptr)
          check_exported_paths(checker, section, checker.scripts_of(section.property("script")));
      }
      if (source->name().ends_with(".tscn")) scenes.push_back(&checker.project.scene(*source));
    });
  }
  SceneCheck check(checker, scenes);
  for (const GodotScene* scene : scenes) checker.attempt([&] { check.check(*scene); });
  checker.attempt([&] { check.report_script_uses(); });
}

}  // namespace sortie::checks
