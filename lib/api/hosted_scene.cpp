#include <algorithm>

#include "api/boundary.hpp"
#include "api/hosted_world.hpp"
#include "runtime/scene/motion.hpp"
#include "runtime/support/status.hpp"
#include "trace/scene/frames.hpp"

namespace sortie::api {
namespace {

scene::Pose scene_pose(const sortie_pose& pose) {
  return {narrow(Vec2d{pose.x, pose.y}), narrow(Vec2d{pose.velocity_x, pose.velocity_y}),
          pose.rotation};
}

class HostedScene final : public HostedWorld {
 public:
  HostedScene(std::shared_ptr<const scene::Model> model, int threads)
      : catalogue_(std::make_shared<Catalogue>(scene::info_of(*model), model->ticks)),
        world_(std::move(model)),
        workers_(std::make_shared<Workers>(threads)) {}

  [[nodiscard]] std::unique_ptr<HostedWorld> clone() const override {
    auto copy = std::make_unique<HostedScene>(*this);
    copy->workers_ = std::make_shared<Workers>(workers_->threads());
    return copy;
  }

  [[nodiscard]] const Catalogue& catalogue() const override { return *catalogue_; }
  [[nodiscard]] const Failure& failure() const override { return world_.failure(); }
  void fill_info(sortie_info& info) const override { info.tick = state().tick; }

  void step(Events& events) override {
    if (world_.step({workers_.get(), INT64_MAX}) != Status::ok) return;
    for (const StepEvent& event : world_.events()) {
      sortie_event& noted = note(event_type_of(event.type), event.subject, events);
      if (event.type == StepEvent::Type::state_changed) noted.state = state_name(event.source);
    }
  }

  Frame frame() override { return frames_.frame(world_, {}, workers_.get()); }

  void list_agents(Columns& out) const override {
    for (scene::Row row = 0; row < state().rows(); ++row) {
      if (!is_live(row)) continue;
      out.add_agent(id_of(state().agent[row]), kind_at(row), widen(state().body[row].position),
                    scene::degrees_of_row(state(), row));
    }
  }

  [[nodiscard]] sortie_id find(std::string_view name) const override {
    const std::uint64_t key = hash_text(name);
    for (scene::Row row = 0; row < state().rows(); ++row) {
      if (state().key[row] == key && is_live(row) && name_at(row) == name) {
        return id_of(state().agent[row]);
      }
    }
    return 0;
  }

  [[nodiscard]] Named<sortie_agent> agent(sortie_id id) const override {
    const scene::Row row = state().find(live_agent(id));
    const scene::Pose pose = world_.pose(number_in(id));
    return {{.state = state_name(state().machine[row].state),
             .pose = {pose.position.x, pose.position.y, pose.velocity.x, pose.velocity.y,
                      pose.rotation},
             .kind = kind_at(row)},
            name_at(row)};
  }

  void move(sortie_id id, const sortie_pose& pose) override {
    world_.move(live_agent(id), scene_pose(pose));
  }

  void set_value(sortie_id id, std::string_view name, double value) override {
    if (!world_.set_value(live_agent(id), name, value)) refuse_unknown_value(agent(id).name, name);
  }

  sortie_id spawn(std::string_view entry, const sortie_pose& pose, Events& events) override {
    const std::vector<scene::Block>& blocks = world_.model().blocks;
    const auto block = std::ranges::find(blocks, entry, &scene::Block::id);
    if (block == blocks.end()) {
      std::vector<std::string> all;
      all.reserve(blocks.size());
      for (const scene::Block& each : blocks) all.push_back(each.id);
      refuse_unknown_entry(entry, all);
    }
    if (state().rows() >= limits::kLiveThings) {
      refuse(SORTIE_BAD_ARGUMENT, "this spawn passes the limit of 1,000,000 live agents");
    }
    const scene::AgentId agent =
        world_.spawn(static_cast<std::uint32_t>(block - blocks.begin()), scene_pose(pose));
    const std::size_t slot = agent - world_.model().agents();
    if (slot >= serials_.size()) serials_.resize(slot + 1);
    ++serials_[slot];
    return note(SORTIE_EVENT_SPAWNED, agent, events).id;
  }

  void remove(sortie_id id, Events& events) override {
    note(SORTIE_EVENT_REMOVED, live_agent(id), events);
    world_.remove(number_in(id));
  }

 private:
  [[nodiscard]] const scene::State& state() const { return world_.state(); }

  /// The row of an agent that the game has removed stays until the next step.
  [[nodiscard]] bool is_live(scene::Row row) const {
    return state().find(state().agent[row]) == row;
  }

  [[nodiscard]] sortie_id id_of(scene::AgentId agent) const {
    const scene::AgentId own = world_.model().agents();
    return make_id(agent, agent < own ? 0 : serials_[agent - own]);
  }

  [[nodiscard]] scene::AgentId live_agent(sortie_id id) const {
    const scene::AgentId agent = number_in(id);
    if (!world_.is_live(agent) || id_of(agent) != id) refuse_dead_agent(id);
    return agent;
  }

  [[nodiscard]] std::uint32_t kind_at(scene::Row row) const {
    return world_.model().defs[state().def[row]].block;
  }

  [[nodiscard]] std::string name_at(scene::Row row) const {
    std::string name;
    world_.model().blocks[kind_at(row)].append_id(state().member[row], name);
    return name;
  }

  [[nodiscard]] const char* state_name(std::uint32_t index) const {
    return index == scene::kNone ? "" : world_.model().state_names[index].c_str();
  }

  /// A step removes only the file's own agents, so one that has no row is among those.
  sortie_event& note(sortie_event_type type, scene::AgentId agent, Events& events) const {
    const scene::Model& model = world_.model();
    auto& [event, name] = events.emplace_back();
    event = {.type = type, .id = id_of(agent), .state = "", .gun = ""};
    if (const scene::Row row = state().find(agent); row != scene::kNone) {
      name = name_at(row);
      event.kind = kind_at(row);
      event.x = state().body[row].position.x;
      event.y = state().body[row].position.y;
    } else {
      name = model.id_of(agent);
      event.kind = static_cast<std::uint32_t>(&model.block_of(agent) - model.blocks.data());
    }
    return event;
  }

  std::shared_ptr<const Catalogue> catalogue_;
  scene::World world_;
  std::shared_ptr<Workers> workers_;
  /// For each number past the file's own: how many spawns have had it.
  std::vector<std::uint32_t> serials_;
  NotCopied<scene::FrameBuilder> frames_;
};

}  // namespace

std::unique_ptr<HostedWorld> host_scene(std::shared_ptr<const scene::Model> model, int threads) {
  return std::make_unique<HostedScene>(std::move(model), threads);
}

}  // namespace sortie::api
