#include "formats/godot/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/godot/scanner.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/git_leftovers.hpp"
#include "formats/source/text.hpp"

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
  section.attributes.reserve(3);  // A node has its name, type and parent.
  while (!in.take(']')) {
    const Span key = in.word();
    if (key.text().empty()) in.fail_here("an attribute or \"]\"");
    in.expect('=');
    section.attributes.push_back({key.text(), key, in.value()});
  }
  section.heading = in.since(begin);
  return section;
}

/// A section of settings has any text for its name, and no attributes.
GodotSection read_settings_heading(GodotScanner& in) {
  const std::size_t begin = in.at() - 1;
  const Span tag = in.until("]\r\n");
  if (in.peek() != ']') in.fail_here("\"]\"");
  in.expect(']');
  return {trimmed(tag.text()), in.since(begin)};
}

GodotEntry read_godot_property(Files& files, GodotScanner& in) {
  const Span key = in.key();
  GodotEntry entry{key.text(), key};
  if (entry.key.starts_with('"')) entry.key = godot_value(files, key).text();
  in.expect('=');
  entry.value = in.value();
  if (!in.at_line_end()) in.fail_here("the end of the line");
  return entry;
}

std::vector<GodotSection> read_godot_sections(Files& files, const Source& source) {
  refuse_lfs_pointer(source);
  GodotScanner in(source.span(source.text_begin(), source.bytes().size()));
  in.skip_space();
  std::vector<GodotSection> sections;
  const std::string& name = source.name();
  const bool is_settings =
      name.ends_with(".godot") || name.ends_with(".cfg") || name.ends_with(".import");
  if (is_settings) {
    // Godot replaces other bytes that are not UTF-8, and carries on.
    if (source.bytes().find('\0') != std::string_view::npos) require_utf8(source);
    sections.emplace_back();
  } else if (!source.bytes().substr(in.at()).starts_with("[gd_")) {
    require_utf8(source);
    if (in.done()) fail(code::kSyntax, source.span(0, 0), "the file is empty");
    in.fail_here("the [gd_scene] or [gd_resource] that starts a Godot text file");
  }
  for (; !in.done(); in.skip_space()) {
    if (in.take('[')) {
      sections.push_back(is_settings ? read_settings_heading(in) : read_godot_heading(in));
    } else {
      sections.back().properties.push_back(read_godot_property(files, in));
    }
  }
  return sections;
}

}  // namespace

const GodotEntry* GodotSection::attribute(std::string_view key) const {
  return last_godot_entry(attributes, key);
}

const GodotEntry* GodotSection::property(std::string_view key) const {
  return last_godot_entry(properties, key);
}

const std::vector<GodotSection>& parse_godot_text(Files& files, const Source& source) {
  return files.parsed<std::vector<GodotSection>>(
      source, [&](Files& memory) { return read_godot_sections(memory, source); });
}

std::string godot_node_path(Files& files, const GodotSection& node) {
  const std::string_view name = godot_value(files, node.attribute("name")).text();
  const std::string_view parent = godot_value(files, node.attribute("parent")).text(".");
  return parent == "." ? std::string(name) : fmt::format("{}/{}", parent, name);
}

}  // namespace sortie
