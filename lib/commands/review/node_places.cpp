#include "commands/review/node_places.hpp"

#include <tuple>

#include "commands/record/project.hpp"
#include "formats/files/paths.hpp"
#include "project/tree.hpp"

namespace sortie::review {

void place_nodes(std::span<Mover> movers, const std::string& input, Files& files) {
  const std::string path = record::scene_to_play(input, files);
  Project project(files, path);
  const std::string& settings = project.settings_path();
  const GodotScene* scene =
      extension_of(path) == ".tscn" ? &project.scene(files.read_text(path)) : nullptr;
  for (Mover& mover : movers) {
    if (!mover.name.starts_with('"')) continue;
    const std::string id = mover.name.substr(1, mover.name.size() - 2);
    if (const std::string script = id.starts_with("res://") ? project.find(settings, id) : "";
        !script.empty()) {
      mover = {"the constant", script, 0, mover.detail, mover.order};
      continue;
    }
    mover.name = "node " + mover.name;
    if (id.starts_with("../")) {
      const std::string_view autoload = project.setting("autoload", id.substr(3)).text();
      const std::string file =
          autoload.empty()
              ? ""
              : project.find(settings, autoload.substr(autoload.starts_with('*') ? 1 : 0));
      if (!file.empty()) std::tie(mover.file, mover.line) = std::pair(file, 0);
      continue;
    }
    const SceneNode* node = scene == nullptr ? nullptr : scene->find(id);
    if (node == nullptr && scene != nullptr && scene->root->name == id) node = scene->root;
    if (node == nullptr || node->sections.empty()) continue;
    const Span heading = node->sections.back()->heading;
    mover.file = heading.source->name();
    mover.line = heading.source->position(heading.begin).line;
  }
}

}  // namespace sortie::review
