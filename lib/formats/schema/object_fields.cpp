#include "formats/schema/object_fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"

namespace sortie {

std::size_t ObjectFields::choice(std::string_view name) const {
  const std::span<const Node> choices = known_[name]["anyOf"].at(0)["enum"].children();
  for (const Node* value : {&node_[name], &known_[name]["default"]}) {
    for (const Node& each : choices) {
      if (each.is_number() && same_value(each, *value)) return each.integer();
      if (each.is_string() && same_word(each.text(), value->text())) return &each - choices.data();
    }
  }
  return 0;
}

bool ObjectFields::is_set(std::string_view name) const {
  const Node& value = node_[name];
  if (!value || same_value(value, known_[name]["default"])) return false;
  if (known_[name]["anyOf"].at(0)["enum"]) return choice(name) != 0;
  if (value.is_boolean()) return value.boolean() != known_[name]["default"].boolean();
  if (value.is_list() && value.children().empty()) return false;
  return value.number(1) != 0 && !value.text("?").empty() && value.as_point() != Vec2d{};
}

std::optional<Diagnostic> ObjectFields::idle_field(const Node& member) const {
  const std::span<const Node> needs = known_[member.key()]["x-needs"].children();
  if (needs.empty() || !is_set(member.key())) return std::nullopt;
  const auto holds = [&](const Node& need) {
    const std::vector<std::string_view> parts = split(need.text(), '=');
    const Node& value = (*this)[parts[0]];
    const Node& usual = known_[parts[0]]["default"];
    if (parts.size() == 1) return value && !same_value(value, usual) && !value.text("?").empty();
    if (value.is_boolean()) return value.boolean() == (parts[1] == "true");
    return known_[parts[0]]["anyOf"].at(0)["enum"].at(choice(parts[0])).text() == parts[1];
  };
  if (std::any_of(needs.begin(), needs.end(), holds)) return std::nullopt;
  std::vector<std::string> wanted;
  for (const Node& need : needs) {
    const std::vector<std::string_view> parts = split(need.text(), '=');
    const Node& usual = known_[parts[0]]["default"];
    wanted.push_back(parts.size() == 2 ? fmt::format("{} is {}", parts[0], parts[1])
                     : usual && !usual.is_list()
                         ? fmt::format("{} is not {}", parts[0], describe(usual))
                         : fmt::format("{} is given", parts[0]));
  }
  return diagnose(code::kNoEffect, member.span(),
                  fmt::format("{} has no effect here", member.key_as_written()),
                  "it counts only if " + listed(wanted, "or"));
}

std::vector<Diagnostic> ObjectFields::idle_fields() const {
  std::vector<Diagnostic> found;
  for (const Node& member : node_.children()) {
    if (std::optional<Diagnostic> idle = idle_field(member)) found.push_back(std::move(*idle));
  }
  return found;
}

}  // namespace sortie
