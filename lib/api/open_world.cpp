#include "api/open_world.hpp"

#include <fmt/core.h>

#include "api/hosted_stage.hpp"
#include "api/loading.hpp"
#include "load/failures.hpp"
#include "load/kinds/models.hpp"

namespace sortie::api {
OpenWorld::OpenWorld(const char* path, const sortie_options& options) {
  const PlayOptions play = play_options_of(options);
  files_ = load_through(options, path, [&](const std::string& name, Context& context) {
    const Input input = read_playable(name, {}, play.sets, context);
    world_ = require_playable(input).name == "scene"
                 ? host_scene(open_scene_model(input, play, context), play.threads)
                 : std::make_unique<HostedStage>(*open_stage_model(input, play, context));
  });
  if (options.verse != nullptr && *options.verse != '\0') {
    world_->as_stage().skip_to(options.verse, coming_events_);
    require_sound();
  }
  if (options.skip_hash == 0) hash_.emplace().take(world_->frame());
}

OpenWorld::OpenWorld(const OpenWorld& other)
    : files_(other.files_),
      world_(other.sound_world().clone()),
      hash_(other.hash_),
      events_(other.events_),
      coming_events_(other.coming_events_) {}

void OpenWorld::require_sound() const {
  if (has_failed_) throw Refusal{SORTIE_FAILED, failure_text_};
  require_ok(world_->failure().status, *world_, *files_);
}

const HostedWorld& OpenWorld::sound_world() const {
  require_sound();
  return *world_;
}

void OpenWorld::step() {
  change([&](HostedWorld& world, Events& coming) {
    sortie_info now{};
    world.fill_info(now);
    if (now.tick >= limits::kGameTicks) {
      fail(code::kLimit, {}, "the run has reached the limit of 2,000,000,000 ticks");
    }
    world.step(coming);
    events_.swap(coming);
    coming.clear();
    if (hash_ && world.failure().status == Status::ok) hash_->take(world.frame());
  });
}

std::uint64_t OpenWorld::hash() const {
  if (!hash_) refuse(SORTIE_BAD_ARGUMENT, "this world keeps no hash", "open it without skip_hash");
  return hash_->value();
}

const sortie_info* OpenWorld::info() {
  const RunInfo& info = catalogue().info;
  const Area field = info.field.value_or(Area());
  info_ = {.last_tick = catalogue().last_tick,
           .tick_rate = info.tick_rate,
           .field_x = field.min.x,
           .field_y = field.min.y,
           .field_width = field.size.x,
           .field_height = field.size.y,
           .pixels_per_unit = info.pixels_per_unit,
           .y_up = info.y_up ? 1 : 0,
           .kind_count = static_cast<std::uint32_t>(catalogue().kinds.size()),
           .event_count = events_.size()};
  world_->fill_info(info_);
  return &info_;
}

const sortie_columns* OpenWorld::agents() {
  const HostedWorld& world = sound_world();
  [](auto&... columns) { (columns.clear(), ...); }(agents_.x, agents_.y, agents_.rotation,
                                                   agents_.kind, agents_.id);
  world.list_agents(agents_);
  return agents_.lend();
}

const sortie_columns* OpenWorld::bullets() {
  sound_world().list_bullets(bullets_);
  return bullets_.lend();
}

const sortie_columns* OpenWorld::tails() {
  sound_world().list_tails(tails_);
  return tails_.lend();
}

const sortie_agent* OpenWorld::agent(sortie_id id) {
  agent_ = sound_world().agent(id);
  return agent_.lend();
}

const sortie_event* OpenWorld::event(std::size_t index) {
  if (index >= events_.size()) {
    refuse(SORTIE_BAD_ARGUMENT,
           fmt::format("there is no event {}: the last step had {}", index, events_.size()));
  }
  return events_[index].lend();
}

}  // namespace sortie::api
