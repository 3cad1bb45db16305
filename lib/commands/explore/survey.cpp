#include "commands/explore/survey.hpp"

#include <algorithm>
#include <set>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "project/script_tokens.hpp"
#include "project/tree.hpp"

namespace sortie::explore {
namespace {

class ControlFinder {
 public:
  void read(std::string_view script) {
    constexpr std::size_t kLongestAction = 48;
    for (const ScriptToken& token : script_tokens(script)) {
      if (token.is_quoted() && token.text.size() <= kLongestAction) words_.insert(token.value());
      if (token.kind != ScriptToken::Kind::name) continue;
      if (token.text.starts_with("KEY_")) keys_.emplace(token.text.substr(4));
      uses_mouse_ |=
          token.text.starts_with("InputEventMouse") || token.text.starts_with("InputEventScreen") ||
          token.text.starts_with("MOUSE_BUTTON_") || token.text.ends_with("mouse_position") ||
          token.text.ends_with("input_event") || token.text.ends_with("gui_input");
      takes_any_key_ |=
          token.is("InputEventKey") || token.is("is_anything_pressed") || token.is("is_pressed");
    }
  }

  void read_scene(Files& files, const Source& scene) {
    for (const GodotSection& section : parse_godot_text(files, scene)) {
      if (const GodotEntry* script = section.property("script/source"))
        read(godot_value(files, script).text());
    }
  }

  [[nodiscard]] Controls controls() const {
    return {
        {words_.begin(), words_.end()}, {keys_.begin(), keys_.end()}, uses_mouse_, takes_any_key_};
  }

 private:
  std::set<std::string> words_, keys_;
  bool uses_mouse_ = false;
  bool takes_any_key_ = false;
};

bool has_script(const GodotScene& scene) {
  return std::ranges::any_of(scene.with_dependencies(), [](const GodotScene* each) {
    return std::ranges::any_of(each->saved, [](const SavedNode& node) {
      return node.section->property("script") != nullptr;
    });
  });
}

}  // namespace

Survey survey_project(const record::GameProject& game, Files& files) {
  Project project(files, game.settings->name());
  Survey survey;
  ControlFinder finder;
  std::set<const GodotScene*> instanced;
  std::vector<const GodotScene*> scripted;
  for (const std::string& path : project.contents()) {
    const std::string extension = extension_of(path);
    if (extension != ".gd" && extension != ".tscn") continue;
    if (game.resource_of(path).starts_with("res://addons/")) continue;
    // `validate` reports a file that cannot be read, and the engine does if the game needs it.
    try {
      const Source& source = files.read_text(path);
      if (extension == ".gd") {
        finder.read(source.bytes());
        continue;
      }
      survey.scenes.push_back(path);
      finder.read_scene(files, source);
      const GodotScene& scene = project.scene(source);
      for (const SceneInstance& instance : scene.instances) instanced.insert(instance.scene);
      if (has_script(scene)) scripted.push_back(&scene);
    } catch (const Error&) {
      continue;
    }
  }
  std::ranges::stable_sort(scripted, {}, [&](const GodotScene* scene) {
    return std::pair(instanced.contains(scene), -std::ssize(scene->with_dependencies()));
  });
  for (const GodotScene* scene : scripted) survey.starts.push_back(scene->source->name());
  survey.controls = finder.controls();
  return survey;
}

}  // namespace sortie::explore
