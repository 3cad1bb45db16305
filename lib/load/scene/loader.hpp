#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "formats/schema/schema.hpp"
#include "load/scene/node_fields.hpp"
#include "load/scene/roster.hpp"
#include "load/scene/states.hpp"
#include "load/track_file.hpp"

namespace sortie::scene {

/// None for what is not a list: an object's members are no items.
inline std::span<const Node> items_of(const Node& list) {
  return list.is_list() ? list.children() : std::span<const Node>();
}

/// The nodes that an `AgentDef` was read from, for an event to edit and read again.
struct DefSource {
  Node agent;
  std::vector<Node> components;
  ComponentSet own_indices = 0;  ///< As `ComponentDef::has_own_index`.
};

/// The component types that a scene may use, and the scene schema with them in it.
struct Registry {
  std::vector<ComponentType> types;
  Node document;
  Schema schema;
  Schema component;  ///< The schema of one component alone.

  /// The built-in types and `added`, which must outlive it.
  static Registry with(Files& files, std::span<const BehaviourType> added);
};

/// The meaning pass over agents, which scenes and stages share. The schema pass has been made.
class Loader {
 public:
  Loader(Files& its_files, Diagnostics& its_diagnostics, Registry its_registry, double tick_rate,
         std::uint64_t seed);

  /// Numbers the agents of one entry. Declare every block before reading any `AgentDef`.
  Block& declare(std::string_view id, Span where, const Node& agent, std::uint32_t count = 1);
  void read_first_defs();
  /// Adds to `model->defs` the one that `agents`, all of one block, get from a source.
  std::uint32_t read_def(std::uint32_t block, AgentRange agents, DefSource source);

  /// Null for a component whose type could not be read.
  [[nodiscard]] const ComponentType* type_of(const Node& component) const;
  [[nodiscard]] const Node& definition(std::string_view name) const { return definitions_[name]; }
  /// A field's number. A default that is in pixels is turned into the world's unit of length.
  [[nodiscard]] double number_of(const ObjectFields& fields, std::string_view name) const;

  /// Each gives nothing, after reporting it, for a name that is not there.
  std::optional<Target> read_target(const Node& node, const DiagnosticCode& unknown);
  std::optional<std::uint32_t> read_group(const Node& node);
  std::optional<std::uint32_t> read_value_name(std::uint32_t block, std::string_view name,
                                               Span where);
  /// One condition, or a list of them.
  std::vector<Condition> read_conditions(const Node& when, std::uint32_t block);

  void declare_groups(const Node& groups);
  [[nodiscard]] std::uint32_t group_named(std::string_view name) const;

  /// The agents that a definition read so far puts in a group, and the rest of their blocks.
  [[nodiscard]] std::vector<AgentRange> ever_in(std::uint32_t group) const;

  /// Checks a component's field that an event has just set, and not the rest of it again.
  void check_field(const Node& component, const Node& field);

  [[nodiscard]] Span span_at(Place place) const { return files.span_at(place); }
  [[nodiscard]] bool is_sound(const Node& node) const {
    return !diagnostics.has_errors() || !diagnostics.has_error_in(node.span());
  }
  /// Whether a mistake keeps a member from being read: in its value, or in its key's spelling.
  [[nodiscard]] bool hides(const Node& object, std::string_view key) const;
  /// Reports unless the object has exactly one of `keys`, and gives the place of that one.
  std::optional<std::size_t> one_of(const Node& object, std::span<const std::string_view> keys,
                                    std::string_view what);
  /// Once for each rule and place.
  void report(const DiagnosticCode& code, Span where, std::string message, std::string hint = {});
  /// Runs `work`, which reads another file, and reports whatever it throws.
  bool attempt(const std::function<void()>& work);
  /// The file that a path in `node` is relative to.
  [[nodiscard]] std::string_view home_of(const Node& node) const;

  Files& files;
  Diagnostics& diagnostics;
  Registry registry;
  std::shared_ptr<Model> model = std::make_shared<Model>();
  Roster roster{model->blocks};
  StateNames states;
  std::vector<DefSource> sources;  ///< By index into `Model::defs`.
  struct TrackSource {
    TrackFile::Ids ids;
    const TrackFile* file = nullptr;
  };
  std::map<std::string, TrackSource> tracks;                         ///< By path.
  std::map<const Node*, std::shared_ptr<const Polyline>> polylines;  ///< By their first point.
  std::set<AgentId> named;                                           ///< By some component.
  double pixels_per_unit = 1;  ///< Only a stage has a unit of its own.
  /// A mistake has hidden some id or group, so a name that is not found is no further mistake.
  bool may_lack_ids = false;
  bool has_bad_tick_rate = false;  ///< `tick_rate` is wrong, so warnings that need it are dropped.

 private:
  using ValueName = std::pair<std::uint32_t, std::string_view>;  ///< A block, and a name in it.

  Component read_component(const DefSource& source, std::size_t index, const Block& block,
                           AgentRange agents, const Traits& traits);
  void read_aim(const NodeFields& fields, Component& component);
  std::vector<Transition> read_transitions(const Node& list, std::uint32_t block);
  void read_body(const ObjectFields& agent, AgentDef& def);
  void add_component(Component component, AgentDef& def);
  Node with_saved_properties(const Node& component, const ComponentType& type);
  [[nodiscard]] std::optional<double> first_distance(const Block& block,
                                                     const Component& component) const;

  Node definitions_;
  std::vector<Node> declared_;  ///< By block.
  std::map<std::string_view, std::uint32_t> groups_;
  std::map<std::tuple<AgentId, float, float>, std::uint32_t> parties_;  ///< By target.
  std::map<std::uint32_t, std::set<std::uint32_t>> blocks_in_group_;
  std::map<ValueName, std::uint32_t> value_indices_;
  std::set<std::tuple<const DiagnosticCode*, const Source*, std::uint32_t>> reported_;
  std::set<std::tuple<std::string, std::int64_t, std::int64_t>> thrown_;
  std::set<ValueName> unknown_values_;
  std::map<std::pair<const Source*, std::string_view>, Node> saved_properties_;
  std::set<std::pair<std::uint32_t, const Node*>> checked_saves_;  ///< By the place of the `from`.
};

/// Once every `AgentDef` is read: warns of idle components, fields and states, and of costly
/// crowds.
void check_defs(Loader& loader);

}  // namespace sortie::scene
