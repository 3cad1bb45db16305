#include "sortie/document/godot_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sortie/core/diagnostics.hpp"
#include "sortie/core/text.hpp"
#include "sortie/document/godot_scanner.hpp"
#include "sortie/document/rules.hpp"

namespace sortie {
namespace {

const GodotEntry* last_godot_entry(const std::vector<GodotEntry>& entries, std::string_view key) {
  const auto found = std::find_if(entries.rbegin(), entries.rend(),
                                  [key](const GodotEntry& entry) { return entry.key == key; });
  return found == entries.rend() ? nullptr : &*found;
}

/// With the scanner just past the opening bracket.
GodotSection read_godot_heading(GodotScanner& in) {
  const std::size_t begin = in.at() - 1;
  GodotSection section{.tag = in.word().text()};
  if (section.tag.empty()) in.fail_here("the name of a section, such as node");
  while (!in.take(']')) {
    const Span key = in.word();
    if (key.text().empty()) in.fail_here("an attribute or \"]\"");
    in.expect('=');
    section.attributes.push_back({key.text(), key, in.value()});
  }
  section.heading = in.since(begin);
  return section;
}

GodotEntry read_godot_property(Files& files, GodotScanner& in) {
  const Span key = in.key();
  GodotEntry entry{key.text(), key, key};
  if (entry.key.starts_with('"')) entry.key = godot_value(files, &entry).text();
  in.expect('=');
  entry.value = in.value();
  if (!in.at_line_end()) in.fail_here("the end of the line");
  return entry;
}

Node godot_properties(Files& files, const GodotSection& node) {
  std::vector<Node> members;
  std::set<std::string_view> seen;
  for (auto entry = node.properties.rbegin(); entry != node.properties.rend(); ++entry) {
    if (!seen.insert(entry->key).second) continue;
    members.push_back(godot_value(files, &*entry).with_key(entry->key, entry->key_span));
  }
  std::reverse(members.begin(), members.end());
  return Node::make_object(files, members, node.heading);
}

}  // namespace

const GodotEntry* GodotSection::attribute(std::string_view key) const {
  return last_godot_entry(attributes, key);
}

const GodotEntry* GodotSection::property(std::string_view key) const {
  return last_godot_entry(properties, key);
}

std::vector<GodotSection> parse_godot_text(Files& files, const Source& source) {
  GodotScanner in(source.span(source.text_begin(), source.bytes().size()));
  in.skip_space();
  if (!source.bytes().substr(in.at()).starts_with("[gd_")) {
    in.fail_here("the [gd_scene] or [gd_resource] that starts a Godot text file");
  }
  std::vector<GodotSection> sections;
  for (; !in.done(); in.skip_space()) {
    if (in.take('[')) {
      sections.push_back(read_godot_heading(in));
    } else {
      sections.back().properties.push_back(read_godot_property(files, in));
    }
  }
  return sections;
}

std::string godot_node_path(Files& files, const GodotSection& node) {
  const std::string_view name = godot_value(files, node.attribute("name")).text();
  const std::string_view parent = godot_value(files, node.attribute("parent")).text(".");
  return parent == "." ? std::string(name) : fmt::format("{}/{}", parent, name);
}

Node godot_node_properties(Files& files, const Source& scene, std::string_view name,
                           Span named_at) {
  const std::vector<GodotSection> sections = parse_godot_text(files, scene);
  const bool from_root = name.starts_with("./");
  const std::string_view wanted = name.substr(from_root ? 2 : 0);
  std::vector<std::string> names;
  std::vector<std::string> matches;
  const GodotSection* found = nullptr;
  for (const GodotSection& section : sections) {
    if (section.tag != "node") continue;
    const std::string path = godot_node_path(files, section);
    const bool root = section.attribute("parent") == nullptr;
    names.emplace_back(godot_value(files, section.attribute("name")).text());
    if (root ? name == "." || name == path
             : path == wanted || (!from_root && names.back() == wanted)) {
      found = &section;
      matches.push_back(in_quotes(root ? "." : path == names.back() ? "./" + path : path));
    }
  }
  if (matches.size() == 1) return godot_properties(files, *found);
  if (matches.empty()) {
    fail(rule::kInvalidValue, named_at,
         fmt::format("{} has no node {}", scene.name(), in_quotes(name)),
         suggestion(name, names, "nodes"));
  }
  fail(rule::kInvalidValue, named_at,
       fmt::format("{} has {} nodes named {}", scene.name(), matches.size(), in_quotes(name)),
       "give its path: " + listed(matches, "or"));
}

}  // namespace sortie
