#include "project/resources.hpp"

#include <array>
#include <map>

#include "formats/files/file_streams.hpp"
#include "formats/files/files.hpp"
#include "formats/files/paths.hpp"
#include "project/paths.hpp"

namespace sortie {
namespace {

/// By the first letter of the tag, and then the id as written.
using ResourceIndex = std::map<std::string, const GodotSection*>;

std::string resource_key(char kind, const Node& id) {
  return kind + std::string(id.text(id.span().text()));
}

bool holds_its_uid(std::string_view path) {
  return path.ends_with(".tscn") || path.ends_with(".tres");
}

/// A text resource has its uid in its first line, and an imported one in the .import beside it.
std::string uid_of(const std::string& path) {
  const std::string holder = holds_its_uid(path) ? path : path + ".import";
  if (!is_plain_file(holder)) return {};
  std::array<char, 512> buffer{};
  std::string_view head(buffer.data(),
                        open_reader(holder, {}, [] { return std::string(); })->read(buffer));
  if (holds_its_uid(path)) head = head.substr(0, head.find(']'));
  const std::size_t begin = head.find("uid://");
  return begin == head.npos ? "" : std::string(head.substr(begin, head.find('"', begin) - begin));
}

struct UidIndex {
  std::map<std::string, std::string> paths;
};

}  // namespace

std::string godot_file_with_uid(Files& files, const std::string& project, const std::string& uid) {
  const auto& index = files.streamed<UidIndex>(project, {}, [&](const std::unique_ptr<Reader>&) {
    UidIndex made;
    for (const std::string& file : files_below(path_beside(project, "."))) {
      std::string path = path_beside("", file);
      if (path.ends_with(".import")) {
        path.resize(path.rfind('.'));
      } else if (!holds_its_uid(path)) {
        continue;
      }
      if (is_plain_file(path)) made.paths.emplace(uid_of(path), path);
    }
    return made;
  });
  const auto found = index.paths.find(uid);
  return found == index.paths.end() ? "" : found->second;
}

const GodotSection* godot_referred_section(Files& files, const GodotEntry* reference) {
  if (reference == nullptr) return nullptr;
  const std::string_view text = reference->value.text();
  if (!text.starts_with("ExtResource") && !text.starts_with("SubResource")) return nullptr;
  const Source& source = *reference->value.source;
  const auto& index = files.parsed<ResourceIndex>(source, [&](Files& memory) {
    ResourceIndex made;
    for (const GodotSection& section : parse_godot_text(memory, source)) {
      if (section.tag != "ext_resource" && section.tag != "sub_resource") continue;
      if (const Node id = godot_value(memory, section.attribute("id")))
        made.emplace(resource_key(section.tag[0], id), &section);
    }
    return made;
  });
  const auto found =
      index.find(resource_key(text[0] == 'E' ? 'e' : 's', godot_value(files, reference)));
  return found == index.end() ? nullptr : found->second;
}

GodotFile godot_file(Files& files, const GodotEntry* reference) {
  const GodotSection* section = godot_referred_section(files, reference);
  if (section == nullptr || section->tag != "ext_resource") return {};
  const Node written = godot_value(files, section->attribute("path"));
  if (written.text().empty()) return {};
  const std::string& home = reference->value.source->name();
  GodotFile file{std::string(written.text()), find_godot_resource(home, written.text()),
                 written.span()};
  const std::string uid(godot_value(files, section->attribute("uid")).text());
  if (uid.empty() || (!file.path.empty() && uid_of(file.path) == uid)) return file;
  // The file has been moved, and another may have taken its place.
  if (const std::string project = godot_project_of(home); !project.empty()) {
    if (std::string moved = godot_file_with_uid(files, project, uid); !moved.empty())
      file.path = std::move(moved);
  }
  return file;
}

}  // namespace sortie
