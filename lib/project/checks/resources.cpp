// The checks of text scenes, resources and settings that need no node tree.

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/godot/value_check.hpp"
#include "formats/source/text.hpp"
#include "project/checks/checker.hpp"

namespace sortie::checks {
namespace {

/// Calls `take` with each `res://` or `uid://` among a value's strings.
void each_project_path(Files& files, Span value,
                       const std::function<void(std::string_view, Span)>& take) {
  check_godot_value(value, [&](std::string_view type, Span part) {
    if (!type.empty() || part.text().substr(0, 9).find("://") == std::string_view::npos) return;
    std::string_view text = godot_value(files, part).text();
    if (text.starts_with('*')) text.remove_prefix(1);  // An autoload that is a global name too.
    if (text.starts_with("res://") || text.starts_with("uid://")) take(text, part);
  });
}

/// A kind of section: where it may stand, and the attributes that Godot requires of it.
struct SectionRule {
  std::string_view tag;
  int rank;
  std::string_view only_in;
  std::array<std::string_view, 4> attributes;
};

constexpr std::array<SectionRule, 6> kSectionRules{
    {{"ext_resource", 1, "", {"type", "path", "id"}},
     {"sub_resource", 2, "", {"type", "id"}},
     {"node", 3, "gd_scene", {"name"}},
     {"connection", 3, "gd_scene", {"signal", "from", "to", "method"}},
     {"editable", 3, "gd_scene", {"path"}},
     {"resource", 3, "gd_resource", {}}}};

[[noreturn]] void fail_section(const GodotSection& section, std::string message,
                               std::string hint = {}) {
  fail(code::kMalformedResource, section.heading, std::move(message), std::move(hint));
}

void require_place_in_tree(const GodotSection& node, bool is_first) {
  const bool has_parent = node.attribute("parent") != nullptr;
  if (is_first && has_parent) fail_section(node, "the first node is the root, and has no parent");
  if (!is_first && !has_parent)
    fail_section(node, "the scene has a second root", "a child of the root has parent=\".\"");
  if (is_first && node.attribute("type") == nullptr && node.attribute("instance") == nullptr)
    fail_section(node, "the root has neither a type nor a scene to inherit");
}

void require_sound_sections(std::span<const GodotSection> sections) {
  const GodotSection& head = sections.front();
  const bool is_scene = head.heading.source->name().ends_with(".tscn");
  if (head.tag != "gd_scene" && (is_scene || head.tag != "gd_resource"))
    fail_section(head, is_scene ? "a scene starts with [gd_scene]" : "expected [gd_resource]");
  if (head.tag == "gd_resource" && head.attribute("type") == nullptr)
    fail_section(head, "[gd_resource] has no type");
  const std::string_view body = head.tag == "gd_scene" ? "node" : "resource";
  const SectionRule* last = nullptr;
  bool has_body = false;
  for (const GodotSection& section : sections) {
    const bool takes_properties = section.tag == body || section.tag == "sub_resource";
    if (!takes_properties && !section.properties.empty()) {
      fail(code::kMalformedResource, section.properties.front().key_span,
           fmt::format("[{}] takes no property", section.tag), "the heading above may be lost");
    }
    if (&section == &head) continue;
    const auto* rule = std::ranges::find(kSectionRules, section.tag, &SectionRule::tag);
    if (rule == kSectionRules.end() || (!rule->only_in.empty() && rule->only_in != head.tag))
      fail_section(section, fmt::format("[{}] has no place in a [{}] file", section.tag, head.tag));
    if (last != nullptr && (rule->rank < last->rank || last->tag == "resource"))
      fail_section(section, fmt::format("[{}] cannot come after [{}]", section.tag, last->tag));
    for (const std::string_view key : rule->attributes) {
      if (!key.empty() && section.attribute(key) == nullptr)
        fail_section(section, fmt::format("[{}] has no {}", section.tag, key));
    }
    if (section.tag == "node") require_place_in_tree(section, !has_body);
    has_body = has_body || section.tag == body;
    last = rule;
  }
  if (!has_body)
    fail_section(sections.back(), fmt::format("the file has no [{}]", body), "it may be cut short");
}

/// Godot replaces such bytes and carries on.
void warn_unless_utf8(Checker& checker, const Source& source) {
  try {
    require_utf8(source);
  } catch (const Error& error) {
    Diagnostic& warning =
        checker.result.findings.emplace_back(ProjectFinding{error.diagnostic()}).diagnostic;
    warning.code = &code::kUnreadFile;
    warning.severity = Severity::warning;
  }
}

class ResourceFileCheck {
 public:
  ResourceFileCheck(Checker& checker, const Source& source)
      : checker_(checker), files_(checker.files), source_(source) {}

  void run() {
    const std::vector<GodotSection>& sections = parse_godot_text(files_, source_);
    if (source_.text_begin() > 0) {
      fail(code::kSyntax, sections.front().heading,
           "Godot cannot read a file of this kind that starts with a byte order mark",
           "save it as UTF-8 without one");
    }
    require_sound_sections(sections);
    for (const GodotSection& section : sections) {
      if (section.tag.ends_with("_resource") && section.tag != "gd_resource") declare(section);
      for (const GodotEntry& entry : section.attributes) check_value(entry, section);
      for (const GodotEntry& entry : section.properties) check_value(entry, section);
      if (const GodotEntry* later = section.attribute("instance_placeholder"))
        checker_.check_path(godot_value(files_, later->value).text(), later->value, Need::later);
    }
    warn_unless_utf8(checker_, source_);
    checker_.resources.push_back(&source_);
  }

 private:
  struct Declared {
    std::string path;  ///< Of an external resource that is there.
    Span where;        ///< Nowhere for an id that was used before it was declared.
    bool is_used = false;
  };

  void declare(const GodotSection& section) {
    const Node id = godot_value(files_, section.attribute("id"));
    const bool is_external = section.tag == "ext_resource";
    const auto declared = declared_.try_emplace(godot_resource_key(is_external, id)).first;
    if (declared->second.where.source != nullptr) {
      checker_.report(code::kRepeatedResource, id.span(),
                      fmt::format("the id {} is declared twice", id.span().text()),
                      fmt::format("Godot takes this one, and not that of line {}",
                                  source_.position(declared->second.where.begin).line));
    }
    declared->second = {.where = section.heading};
    if (is_external) {
      const GodotFile file = checker_.project.file_of(&section);
      declared->second.path = checker_.check_path(file.written, section.attribute("path")->value,
                                                  Need::to_load, file.path);
    } else if (const GodotEntry* text = section.property("script/source");
               text != nullptr && section.attribute("type")->value.text() == R"("GDScript")") {
      const Source& own =
          files_.hold(source_.name(), std::string(godot_value(files_, text).text()));
      checker_.lines_before[&own] = source_.position(text->value.begin).line - 1;
      checker_.built_in_scripts[&section] =
          &checker_.scripts.emplace_back(Script{&own, outline_script(own, checker_.major_version)});
    }
  }

  void check_value(const GodotEntry& entry, const GodotSection& section) {
    const bool is_instance = entry.key == "instance" && section.tag == "node";
    check_godot_value(entry.value, [this, is_instance](std::string_view type, Span part) {
      if (type == "ExtResource" || type == "SubResource") {
        check_use(part, is_instance);
      } else if (const Node path = type == "Resource" ? godot_value(files_, part) : Node();
                 path.is_string()) {
        checker_.check_path(path.text(), part, Need::to_load);
      }
    });
  }

  void check_use(Span use, bool is_instance) {
    const bool is_external = use.text().starts_with("Ext");
    const auto [found, is_new] =
        declared_.try_emplace(godot_resource_key(is_external, godot_value(files_, use)));
    if (is_new) {
      const bool comes_later = godot_referred_section(files_, use) != nullptr;
      checker_.report(code::kUndeclaredResource, use,
                      fmt::format("no [{}_resource] {}has the id {}", is_external ? "ext" : "sub",
                                  comes_later ? "above " : "", in_quotes(found->first.substr(1))));
    }
    Declared& declared = found->second;
    if (declared.path.empty()) return;
    const ProjectRole role = project_role(declared.path);
    if (is_instance && role == ProjectRole::script) {
      checker_.report(code::kMalformedResource, use,
                      in_quotes(checker_.resource_name(declared.path)) + " is not a scene");
    }
    if (role == ProjectRole::scene && !is_instance) checker_.spawned_scenes.insert(declared.path);
    if (role != ProjectRole::script && !std::exchange(declared.is_used, true))
      checker_.prerequisites[source_.name()].push_back({declared.path, declared.where});
  }

  Checker& checker_;
  Files& files_;
  const Source& source_;
  std::unordered_map<std::string, Declared> declared_;  ///< By `godot_resource_key`.
};

/// Nothing for a setting that is no path to an input, as an add-on's may not be.
std::optional<Need> need_of_setting(std::string_view section, std::string_view key, int version) {
  // What follows a dot names the platforms that the setting is for.
  const std::size_t dot = key.find('.');
  const std::string name = fmt::format("{}/{}", section, key.substr(0, dot));
  const std::array<std::string_view, 5> loaded_at_start{
      "application/run/main_scene", "gui/theme/custom", "gui/theme/custom_font",
      version < 4 ? "locale/translations" : "internationalization/locale/translations",
      version < 4 ? "rendering/environment/default_environment"
                  : "rendering/environment/defaults/default_environment"};
  constexpr std::array<std::string_view, 4> kOthers{
      "application/config/icon", "application/boot_splash/image",
      "display/mouse_cursor/custom_image", "editor_plugins/enabled"};
  if (section == "autoload" || std::ranges::count(loaded_at_start, name) > 0)
    return dot == key.npos ? Need::to_load : Need::later;
  return std::ranges::count(kOthers, name) > 0 ? std::optional(Need::later) : std::nullopt;
}

}  // namespace

void check_resource_file(Checker& checker, const Source& source) {
  ResourceFileCheck(checker, source).run();
}

void check_settings_file(Checker& checker, const Source& source) {
  const bool is_import = source.name().ends_with(".import");
  for (const GodotSection& section : parse_godot_text(checker.files, source)) {
    for (const GodotEntry& entry : section.properties) {
      const auto need =
          is_import ? std::nullopt : need_of_setting(section.tag, entry.key, checker.major_version);
      if (!need) {
        check_godot_value(entry.value, [](std::string_view, Span) {});
        continue;
      }
      each_project_path(checker.files, entry.value, [&](std::string_view path, Span where) {
        // A translation's uid is in a file that the import makes.
        if (!entry.key.ends_with("translations") || !path.starts_with("uid://"))
          checker.check_path(path, where, *need);
      });
    }
  }
  if (!is_import) checker.settings.push_back(&source);
}

void check_exported_paths(Checker& checker, const GodotSection& section, const ScriptChain& chain) {
  for (const GodotEntry& entry : section.properties) {
    if (!chain.has_variable(entry.key)) continue;
    each_project_path(checker.files, entry.value, [&](std::string_view path, Span where) {
      if (path.find_first_of("%{*\n") == path.npos)
        checker.spawned_scenes.insert(checker.check_path(path, where, Need::later));
    });
  }
}

void check_cycles(Checker& checker) {
  struct Visit {
    const std::string* path;
    std::span<const Prerequisite> left;
  };
  std::unordered_map<std::string_view, bool> is_open;
  for (const auto& [start, all] : checker.prerequisites) {
    if (!is_open.emplace(start, true).second) continue;
    for (std::vector<Visit> trail{{&start, all}}; !trail.empty();) {
      Visit& top = trail.back();
      if (top.left.empty()) {
        is_open[*top.path] = false;
        trail.pop_back();
        continue;
      }
      const Prerequisite& next = top.left.front();
      top.left = top.left.subspan(1);
      const auto further = checker.prerequisites.find(next.path);
      if (further == checker.prerequisites.end()) continue;
      if (const auto [state, is_new] = is_open.emplace(next.path, true); is_new) {
        trail.push_back({&further->first, further->second});
      } else if (state->second) {
        checker.report(code::kResourceCycle, next.where,
                       next.path == *top.path
                           ? "this file needs itself"
                           : fmt::format("this file needs {}, which needs this file",
                                         in_quotes(checker.resource_name(next.path))));
      }
    }
  }
}

void check_uids(Checker& checker) {
  const auto& paths = checker.project.uids().paths;
  for (const auto& [uid, path] : paths) {
    const std::string& first = paths.lower_bound(uid)->second;
    if (first == path) continue;
    std::string holder = path;
    for (const char* sidecar : {".uid", ".import"}) {
      if (checker.holds(path + sidecar)) holder = path + sidecar;
    }
    checker.attempt([&, &own = uid] {
      const Source& source = checker.files.read_bytes(holder);
      const std::size_t at = source.bytes().find(own);
      checker.report(
          code::kDuplicateUid,
          at == std::string_view::npos ? source.span(0, 0) : source.span(at, at + own.size()),
          fmt::format("{} has this uid too", in_quotes(checker.resource_name(first))),
          "a reference to either may load the other", first);
    });
  }
}

}  // namespace sortie::checks
