#pragma once

#include "api/hosted_world.hpp"
#include "trace/stage/frames.hpp"

namespace sortie::api {

/// A stage, a gun or BulletML, with the calls that a scene does not have.
class HostedStage final : public HostedWorld {
 public:
  explicit HostedStage(const stage::Model& written);

  [[nodiscard]] std::unique_ptr<HostedWorld> clone() const override;
  [[nodiscard]] const Catalogue& catalogue() const override { return *catalogue_; }
  [[nodiscard]] const Failure& failure() const override { return world_.failure(); }
  void fill_info(sortie_info& info) const override;
  void step(Events& events) override;
  Frame frame() override { return frames_.frame(world_, *looks_, {}); }

  void list_agents(Columns& out) const override;
  void list_bullets(Columns& out) const override;
  void list_tails(Columns& out) const override;
  [[nodiscard]] std::size_t pack_bullets(std::span<sortie_texel> out) const override;
  [[nodiscard]] sortie_id find(std::string_view name) const override;
  [[nodiscard]] Named<sortie_agent> agent(sortie_id id) const override;

  void move(sortie_id id, const sortie_pose& pose) override;
  void set_value(sortie_id id, std::string_view name, double value) override;
  sortie_id spawn(std::string_view entry, const sortie_pose& pose, Events& events) override;
  void remove(sortie_id id, Events& events) override;
  HostedStage& as_stage() override { return *this; }

  /// For a world that has not been stepped.
  void skip_to(std::string_view verse, Events& events);
  void move_player(Vec2d to) { player_to_ = to; }
  void steer_player(Vec2d direction, bool focus);
  void hold_fire(bool holds) { world_.hold_fire(holds); }
  void make_safe(std::int64_t ticks) { world_.make_safe(ticks); }
  void set_graze_radius(double radius) { world_.set_graze_radius(radius); }
  void damage(sortie_id id, double amount, Events& events);
  sortie_id arm(std::string_view gun, const sortie_pose& pose, Events& events);
  void set_trigger(sortie_id id, bool is_held) { world_.set_trigger(gunner_of(id).id(), is_held); }
  void set_walls(stage::Sides sides, std::span<const stage::Zone> zones) {
    world_.set_walls(sides, zones);
  }

  /// An index into the model's guns; `kNone` for no name.
  [[nodiscard]] std::uint32_t gun_named(std::string_view name) const;
  void find_bullets(const stage::BulletFilter& filter, Columns& out);
  void remove_bullets(const stage::BulletFilter& filter, Columns& out);

 private:
  [[nodiscard]] const stage::Model& model() const { return world_.model(); }
  [[nodiscard]] const stage::State& state() const { return world_.state(); }
  [[nodiscard]] const stage::Gunner& gunner_of(sortie_id id) const;
  [[nodiscard]] std::string name_of(stage::GunnerId gunner) const;
  [[nodiscard]] const char* name_of_gun(std::uint32_t gun) const;
  [[nodiscard]] const char* phase_of(const stage::Gunner& gunner) const;
  void note_events(std::size_t first, Events& events) const;
  void list_sightings(Columns& out) const;

  stage::World world_;
  std::shared_ptr<const stage::LookTable> looks_;
  std::shared_ptr<const Catalogue> catalogue_;
  std::optional<Vec2d> player_to_;  ///< In the next step.
  NotCopied<stage::FrameBuilder> frames_;
  NotCopied<std::vector<stage::BulletSighting>> sightings_;
};

}  // namespace sortie::api
