#include "project/project.hpp"

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "project/binary_resource.hpp"
#include "project/paths.hpp"

namespace sortie {
namespace {

/// By `godot_resource_key`. Of two with one id the later counts.
using ResourceIndex = std::unordered_map<std::string, const GodotSection*>;

bool holds_its_uid(std::string_view path) {
  return path.ends_with(".tscn") || path.ends_with(".tres") || is_binary_resource(path);
}

/// Enough of a file to hold its uid. Empty if it cannot be read: whoever needs the file says why.
std::string head_of(const FileSystem& system, const std::string& path) {
  std::string head(is_binary_resource(path) ? 1 << 18 : 512, '\0');
  try {
    head.resize(system.open(path, {}, {})->read(head));
  } catch (const Error&) {
    head.clear();
  }
  return head;
}

/// The uid in the head of a resource, an `.import` or a `.uid` file. Empty if there is none.
std::string uid_in(const std::string& holder, std::string_view head) {
  if (is_binary_resource(holder)) return binary_resource_uid(head);
  if (holds_its_uid(holder)) head = head.substr(0, head.find(']'));
  const std::size_t begin = head.find("uid://");
  if (begin == head.npos) return {};
  return std::string(head.substr(begin, head.find_first_of("\" \r\n", begin) - begin));
}

std::string uid_of(const FileSystem& system, std::string path) {
  if (!holds_its_uid(path)) path += system.is_plain_file(path + ".import") ? ".import" : ".uid";
  return uid_in(path, head_of(system, path));
}

}  // namespace

Project::Project(Files& files, const std::string& file)
    : files_(files), settings_path_(godot_project_of(files, file)) {}

std::vector<const Source*> Project::settings_files() {
  if (settings_path_.empty()) return {};
  std::vector sources{&files_.read_bytes(settings_path_)};
  if (const std::string path = find(settings_path_, "override.cfg"); !path.empty())
    sources.push_back(&files_.read_bytes(path));
  return sources;
}

Node Project::setting(std::string_view section, std::string_view key) {
  const GodotEntry* last = nullptr;
  for (const Source* source : settings_files()) {
    for (const GodotSection& each : parse_godot_text(files_, *source)) {
      if (const GodotEntry* entry = each.tag == section ? each.property(key) : nullptr)
        last = entry;
    }
  }
  return godot_value(files_, last);
}

int Project::major_version() {
  constexpr int kFirstOfGodot4 = 5;
  return setting("", "config_version").number(kFirstOfGodot4) < kFirstOfGodot4 ? 3 : 4;
}

const std::vector<std::string>& Project::contents() {
  return files_.parsed<std::vector<std::string>>(files_.read_bytes(settings_path_), [&](Files&) {
    return files_.system().entries_below(
        path_beside(settings_path_, "."), [&](const std::string& folder) {
          return !files_.system().is_plain_file(folder + "/.gdignore") &&
                 !files_.system().is_plain_file(folder + "/project.godot");
        });
  });
}

const ProjectUids& Project::uids() {
  if (uids_ != nullptr) return *uids_;
  const std::vector<std::string>& all = contents();
  uids_ = &files_.parsed<ProjectUids>(files_.read_bytes(settings_path_), [&](Files&) {
    ProjectUids made;
    for (const std::string& holder : all) {
      const bool is_sidecar = holder.ends_with(".import") || holder.ends_with(".uid");
      const std::string path = holder.substr(0, is_sidecar ? holder.rfind('.') : holder.npos);
      if (is_sidecar ? !std::ranges::binary_search(all, path) : !holds_its_uid(path)) continue;
      const std::string head = head_of(files_.system(), holder);
      const std::string uid = uid_in(holder, head);
      if (holder.ends_with(".uid") && trimmed(head) != uid) made.odd_uid_files.push_back(holder);
      if (!uid.empty() && made.by_path.emplace(path, uid).second) made.paths.emplace(uid, path);
    }
    return made;
  });
  return *uids_;
}

std::string Project::resolve(std::string_view home, std::string_view written) {
  const std::string_view scheme = scheme_of(written);
  if (scheme != "res://" && scheme != "uid://") return path_beside(home, written);
  if (settings_path_.empty()) return {};
  if (scheme == "res://") {
    written.remove_prefix(std::min(written.find_first_not_of('/', scheme.size()), written.size()));
    // Most paths are in their plainest form already, and a project has thousands.
    const bool is_plain = !written.empty() && written.find("./") == written.npos &&
                          written.find("//") == written.npos &&
                          written.find('\\') == written.npos && !written.ends_with('.') &&
                          written != "-";
    if (is_plain) return settings_path_.substr(0, settings_path_.rfind('/') + 1).append(written);
    return path_beside(settings_path_, written.empty() ? "." : written);
  }
  const auto [first, end] = uids().paths.equal_range(written);
  return first == end ? "" : first->second;
}

std::string Project::find(std::string_view home, std::string_view written) {
  std::string path = resolve(home, written);
  return is_file(path) ? path : "";
}

bool Project::is_file(const std::string& path) {
  // A file with a uid has been listed, and it or its sidecar read.
  if (uids_ != nullptr && uids_->by_path.contains(path)) return true;
  const auto [known, is_new] = is_file_.try_emplace(path);
  if (is_new) known->second = !path.empty() && files_.system().is_plain_file(path);
  return known->second;
}

GodotFile Project::file_of(const GodotSection* resource) {
  if (resource == nullptr || resource->tag != "ext_resource") return {};
  const Node written = godot_value(files_, resource->attribute("path"));
  if (written.text().empty()) return {};
  const std::string& home = resource->heading.source->name();
  GodotFile file{std::string(written.text()), find(home, written.text()), written.span()};
  const std::string_view uid = godot_value(files_, resource->attribute("uid")).text();
  if (!uid.starts_with("uid://")) return file;
  // One file's uid is quicker to read than all of them.
  if (!file.path.empty() && uids_ == nullptr && uid_of(files_.system(), file.path) == uid)
    return file;
  if (settings_path_.empty()) return file;
  const auto own = uids().by_path.find(file.path);
  if (own != uids().by_path.end() && own->second == uid) return file;
  // The file has been moved, and another may have taken its place.
  if (std::string moved = find(home, uid); !moved.empty()) file.path = std::move(moved);
  return file;
}

std::string godot_resource_key(bool is_external, const Node& id) {
  return (is_external ? 'E' : 'S') +
         (id.is_number() ? std::to_string(id.integer()) : std::string(id.text()));
}

const GodotSection* godot_referred_section(Files& files, Span reference) {
  const std::string_view text = reference.text();
  if (!text.starts_with("ExtResource") && !text.starts_with("SubResource")) return nullptr;
  const auto& index = files.parsed<ResourceIndex>(*reference.source, [&](Files& memory) {
    ResourceIndex made;
    for (const GodotSection& section : parse_godot_text(memory, *reference.source)) {
      if (section.tag != "ext_resource" && section.tag != "sub_resource") continue;
      if (const Node id = godot_value(memory, section.attribute("id")))
        made[godot_resource_key(section.tag == "ext_resource", id)] = &section;
    }
    return made;
  });
  const auto found =
      index.find(godot_resource_key(text.starts_with("Ext"), godot_value(files, reference)));
  return found == index.end() ? nullptr : found->second;
}

const GodotSection* godot_referred_section(Files& files, const GodotEntry* reference) {
  return reference == nullptr ? nullptr : godot_referred_section(files, reference->value);
}

GodotFile godot_file(Files& files, const GodotEntry* reference) {
  const GodotSection* section = godot_referred_section(files, reference);
  if (section == nullptr || section->tag != "ext_resource") return {};
  return Project(files, section->heading.source->name()).file_of(section);
}

}  // namespace sortie
