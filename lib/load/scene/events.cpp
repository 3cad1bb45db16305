#include <fmt/core.h>

#include <array>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/scene_parts.hpp"
#include "load/scene/timeline.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::scene {
namespace {

constexpr std::array<std::string_view, 3> kEventActions{"spawn", "remove", "set"};
/// A glob over agents that are listed one by one gives each a definition of its own.
constexpr std::int64_t kMaxEdits = 250'000;
constexpr std::string_view kValuePrefix = "values.";

/// Turns events into changes, each for agents that share a definition.
class EventReader {
 public:
  explicit EventReader(Loader& loader)
      : loader_(loader), model_(*loader.model), timeline_(loader, true) {
    for (std::uint32_t block = 0; block < model_.starting_blocks; ++block) enter(block);
    next_block_ = static_cast<std::uint32_t>(model_.starting_blocks);
  }

  void read(const Node& event) {
    if (!loader_.is_sound(event["tick"]) || !event["tick"]) has_bad_times_ = true;
    const std::int64_t tick = event["tick"].integer();
    if (tick > tick_ && !has_bad_times_) timeline_.settle(tick_);
    tick_ = tick;
    const bool is_sound = loader_.is_sound(event);
    const auto action = loader_.one_of(event, kEventActions, "an event");
    if (const Node& spawn = event["spawn"]) {
      for (const std::string_view key : {"agent", "group", "component"}) {
        if (action && event[key]) refuse(event[key], "spawn");
      }
      if (!spawn.is_object()) return;
      model_.changes.push_back({.type = Change::Type::spawn, .tick = tick, .block = next_block_});
      return enter(next_block_++);
    }
    if (!action || !is_sound) return;
    if (event["remove"] && event["component"]) return refuse(event["component"], "remove");
    const std::vector<Timeline::Cohort> subjects = subjects_of(event);
    if (event["set"]) return read_set(event, subjects);
    for (const Timeline::Cohort& subject : subjects) {
      model_.changes.push_back(change_for(subject, Change::Type::remove));
      timeline_.remove(subject.agents);
    }
  }

  void finish() {
    if (!has_bad_times_) timeline_.settle(tick_);
  }

 private:
  void refuse(const Node& member, std::string_view action) {
    loader_.report(code::kKeyCombination, member.key_span(),
                   fmt::format("`{}` does not go with `{}`", member.key(), action),
                   action == "remove" ? R"(to stop one component, "set": {"enabled": false})" : "");
  }

  void enter(std::uint32_t index) {
    const Block& block = model_.blocks[index];
    timeline_.put({block.agents, block.def, std::make_shared<std::vector<Memory>>(block.values)});
    if (timeline_.live() > limits::kLiveThings && !has_bad_times_) {
      fail(code::kLimit, loader_.span_at(block.place),
           fmt::format("{} brings the live agents to {}, past the limit of {}", in_quotes(block.id),
                       with_commas(timeline_.live()), with_commas(limits::kLiveThings)));
    }
  }

  [[nodiscard]] Change change_for(const Timeline::Cohort& subject, Change::Type type) const {
    return {.type = type,
            .tick = tick_,
            .block = model_.defs[subject.def].block,
            .agents = subject.agents};
  }

  std::vector<Timeline::Cohort> subjects_of(const Node& event) {
    const auto selection = read_selection(loader_, event, "the event", code::kUnknownSubject);
    if (!selection) return {};
    std::vector<Timeline::Cohort> subjects;
    for (const AgentRange agents : selection->agents) {
      for (const Timeline::Cohort& cohort : timeline_.live_among(agents)) {
        if (model_.defs[cohort.def].is_in(selection->group)) subjects.push_back(cohort);
      }
    }
    if (subjects.empty() && !has_bad_times_ && !loader_.may_lack_ids) {
      loader_.report(
          code::kUnknownSubject, selection->node.span(),
          fmt::format("{} is nobody at tick {}", in_quotes(selection->node.text()), tick_),
          "the event comes before a spawn, or after a removal");
    }
    return subjects;
  }

  /// The components that an event's `component` names, or all of them.
  [[nodiscard]] ComponentSet chosen(const Node& name, const AgentDef& def) const {
    ComponentSet found = 0;
    for (std::size_t i = 0; i < def.components.size(); ++i) {
      const Component& component = def.components[i];
      if (!name || component.name == name.text() || same_word(component.type, name.text())) {
        found |= ComponentSet{1} << i;
      }
    }
    return found;
  }

  void set_value(Change& change, std::string_view name, const Node& value) {
    if (const auto index = loader_.read_value_name(change.block, name, value.key_span())) {
      change.values.emplace_back(*index, value.number());
    }
  }

  /// Whether a field of a `set` changes what `State` holds, and so nothing in the definition.
  static bool is_state(const Node& field) {
    const std::string_view key = field.key();
    return key == "position" || key == "velocity" || key == "rotation" || key == "seed" ||
           key == "state" || key == "values" || key.starts_with(kValuePrefix) ||
           key.starts_with("x-");
  }

  /// Returns whether anything has that field.
  bool set_field(const Node& field, bool names_component, ComponentSet components,
                 DefSource& source, Change& change) {
    const std::string_view key = field.key();
    const bool is_agents = bool(loader_.definition("agent")["properties"][key]) && key != "id";
    bool is_set = false;
    for (std::size_t i = 0; i < source.components.size() && (names_component || !is_agents); ++i) {
      const ComponentSet bit = ComponentSet{1} << i;
      const ComponentType* const type = loader_.type_of(source.components[i]);
      if ((components & bit) == 0 || !loader_.definition(type->name)["properties"][key]) continue;
      source.components[i] = source.components[i].with_member(loader_.files, field);
      if (loader_.is_sound(field)) loader_.check_field(source.components[i], field);
      if (key == "formation_index") source.own_indices |= bit;
      if (key == "points" || key == "from") change.restarted |= bit;
      is_set = true;
    }
    if (is_set) return true;
    if (key.starts_with(kValuePrefix)) {
      set_value(change, key.substr(kValuePrefix.size()), field);
    } else if (key == "values") {
      for (const Node& value : field.children()) set_value(change, value.key(), value);
    } else if (is_agents && !is_state(field)) {
      source.agent = source.agent.with_member(loader_.files, field);
    }
    if (key == "position") change.position = narrow(field.point());
    if (key == "velocity") change.velocity = narrow(field.point());
    if (key == "rotation") change.rotation = field.number();
    if (key == "state")
      change.state = loader_.states.number_of(model_, change.block, field, StateNames::Use::set);
    if (key == "seed") change.seed = field.integer();
    return is_agents || key.starts_with(kValuePrefix) || key.starts_with("x-");
  }

  void read_set(const Node& event, const std::vector<Timeline::Cohort>& subjects) {
    edits_ += std::ssize(subjects);
    if (edits_ > kMaxEdits) {
      fail(code::kLimit, event["set"].key_span(),
           fmt::format("the events pass the limit of {} changes to entries of `agents`",
                       with_commas(kMaxEdits)),
           "agents that share a `count` change as one");
    }
    const Node& name = event["component"];
    const std::span<const Node> fields = event["set"].children();
    std::vector<bool> is_used(fields.size());
    std::set<std::string> names;
    bool has_subject = false;
    bool may_be_misread = subjects.empty();
    for (const Timeline::Cohort& subject : subjects) {
      DefSource source = loader_.sources[subject.def];
      if (!loader_.is_sound(source.agent)) {
        may_be_misread = true;
        continue;
      }
      for (const Component& component : model_.defs[subject.def].components) {
        names.emplace(component.name.empty() ? component.type : component.name);
      }
      const ComponentSet components = chosen(name, model_.defs[subject.def]);
      if (name && components == 0) continue;
      has_subject = true;
      Change change = change_for(subject, Change::Type::set);
      for (std::size_t i = 0; i < fields.size(); ++i) {
        if (set_field(fields[i], bool(name), components, source, change)) is_used[i] = true;
      }
      // A custom behaviour may have a field of its own under one of those names.
      const bool keeps_def = !name && std::all_of(fields.begin(), fields.end(), is_state);
      change.def = keeps_def ? subject.def
                             : loader_.read_def(change.block, subject.agents, std::move(source));
      // Only formations need their values followed while loading.
      std::shared_ptr<const std::vector<Memory>> values = subject.values;
      if (!change.values.empty() && model_.defs[change.def].formations != 0) {
        const auto changed = std::make_shared<std::vector<Memory>>(*values);
        for (const auto& [index, value] : change.values) (*changed)[index].number = value;
        values = changed;
      }
      if (!keeps_def || values != subject.values)
        timeline_.put({subject.agents, change.def, values});
      model_.changes.push_back(std::move(change));
    }
    if (may_be_misread) return;
    if (!has_subject) {
      return loader_.report(
          code::kUnknownSubject, name.span(),
          "the agent has no component " + in_quotes(name.text()),
          suggestion(name.text(), std::vector(names.begin(), names.end()), "components"));
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (is_used[i]) continue;
      loader_.report(code::kUnknownSubject, fields[i].key_span(),
                     fmt::format("neither the agent nor {} has the field {}",
                                 name ? in_quotes(name.text()) : "any of its components",
                                 in_quotes(fields[i].key())));
    }
  }

  Loader& loader_;
  Model& model_;
  Timeline timeline_;
  std::uint32_t next_block_ = 0;
  std::int64_t tick_ = 0;
  std::int64_t edits_ = 0;
  bool has_bad_times_ = false;
};

}  // namespace

void read_events(Loader& loader, std::span<const Node> events,
                 std::optional<std::int64_t> last_tick) {
  EventReader reader(loader);
  for (const Node& event : events) {
    reader.read(event);
    const Node& tick = event["tick"];
    if (last_tick && tick && loader.is_sound(event) && tick.integer() >= *last_tick) {
      loader.report(code::kUnreachedEvent, tick.span(),
                    fmt::format("the event at tick {} never runs", tick.integer()),
                    fmt::format("the scene ends at tick {}", *last_tick));
    }
  }
  reader.finish();
}

}  // namespace sortie::scene
