#include "load/scene/node_fields.hpp"

#include "formats/files/paths.hpp"
#include "load/scene/loader.hpp"

namespace sortie::scene {

std::vector<Vec2> NodeFields::points(std::string_view name) const {
  std::vector<Vec2> all;
  for (const Node& item : (*this)[name].children()) all.push_back(narrow(item.point()));
  return all;
}

std::shared_ptr<const Polyline> NodeFields::polyline(std::string_view name) const {
  const std::span<const Node> items = (*this)[name].children();
  std::shared_ptr<const Polyline>& shared = loader_.polylines[items.data()];
  if (shared) return shared;
  std::vector<Vec2d> all;
  for (const Node& item : items) all.push_back(item.point());
  return shared = std::make_shared<Polyline>(std::move(all));
}

Track NodeFields::track() const {
  const Node& file = given("file");
  const std::string path = path_beside(loader_.home_of(file), file.text());
  Loader::TrackSource& source = loader_.tracks[path];
  // Every id that the agents name is there already; only an event or a `from` can bring another.
  if (source.ids.insert(text("id")).second || source.file == nullptr) {
    source.file = nullptr;
    source.file = &TrackFile::read(loader_.files, path, source.ids, file.span());
  }
  return source.file->track(text("id"), file.span());
}

}  // namespace sortie::scene
