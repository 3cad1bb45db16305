#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/support/status.hpp"
#include "runtime/trace/frame.hpp"
#include "runtime/trace/run_info.hpp"
#include "sortie/sortie.h"

namespace sortie::scene {
struct Model;
}

namespace sortie::api {

class HostedStage;

/// Storage behind a `sortie_columns`.
struct Columns {
  std::vector<double> x, y, rotation;
  std::vector<std::uint32_t> kind;
  std::vector<sortie_id> id;
  std::vector<std::uint8_t> harmless;
  std::vector<std::uint64_t> bullet_id;
  std::vector<std::int32_t> age;

  void add_agent(sortie_id agent, std::uint32_t its_kind, Vec2d position, double degrees) {
    id.push_back(agent);
    kind.push_back(its_kind);
    x.push_back(position.x);
    y.push_back(position.y);
    rotation.push_back(degrees);
  }

  void add_bullet(std::uint64_t bullet, std::uint32_t its_kind, Vec2d position, double degrees,
                  std::int64_t ticks, bool is_harmless) {
    bullet_id.push_back(bullet);
    kind.push_back(its_kind);
    x.push_back(position.x);
    y.push_back(position.y);
    rotation.push_back(degrees);
    age.push_back(static_cast<std::int32_t>(ticks));
    harmless.push_back(is_harmless ? 1 : 0);
  }

  void resize_for_bullets(std::size_t count) {
    [count](auto&... columns) { (columns.resize(count), ...); }(x, y, rotation, kind, harmless,
                                                                bullet_id, age);
  }

  /// Lasts until the columns change.
  const sortie_columns* lend() {
    view = {x.size(),  x.data(),        y.data(),         rotation.data(), kind.data(),
            id.data(), harmless.data(), bullet_id.data(), age.data()};
    return &view;
  }

  sortie_columns view{};
};

/// A `sortie_agent` or a `sortie_event`, with the text of its `name`.
template <class Record>
struct Named {
  Record record{};
  std::string name;

  const Record* lend() {
    record.name = name.c_str();
    return &record;
  }
};

using Events = std::vector<Named<sortie_event>>;

/// What stays the same through a run, which copies of a world share.
struct Catalogue {
  Catalogue(RunInfo of_run, std::int64_t ticks);
  Catalogue(const Catalogue&) = delete;
  Catalogue& operator=(const Catalogue&) = delete;

  RunInfo info;
  std::int64_t last_tick;
  std::vector<sortie_kind> kinds;      ///< One for each look.
  std::vector<std::string> gun_names;  ///< By kind, in a stage.
  std::vector<sortie_sprite> sprites;
};

/// An id holds the runtime's number for an agent, and a serial that tells a game's spawns apart.
constexpr sortie_id make_id(std::uint32_t number, std::uint32_t serial) {
  return (sortie_id{serial} << 32) + number + 1;
}
constexpr std::uint32_t number_in(sortie_id id) { return static_cast<std::uint32_t>(id) - 1; }
constexpr std::uint32_t serial_in(sortie_id id) { return static_cast<std::uint32_t>(id >> 32); }

sortie_event_type event_type_of(StepEvent::Type type);

[[noreturn]] void refuse_dead_agent(sortie_id id);
[[noreturn]] void refuse_unknown_value(const std::string& agent, std::string_view name);
[[noreturn]] void refuse_unknown_entry(std::string_view entry, std::span<const std::string> all);

/// A scene or a stage, as a game sees it. A call that cannot be met throws a `Refusal`, and changes
/// nothing. What happens is appended to `events`.
class HostedWorld {
 public:
  virtual ~HostedWorld() = default;

  [[nodiscard]] virtual std::unique_ptr<HostedWorld> clone() const = 0;
  [[nodiscard]] virtual const Catalogue& catalogue() const = 0;
  [[nodiscard]] virtual const Failure& failure() const = 0;
  /// Sets the fields that the catalogue does not hold.
  virtual void fill_info(sortie_info& info) const = 0;

  /// `failure` tells whether it went well.
  virtual void step(Events& events) = 0;
  /// The frame that `sim --hash` would hash.
  virtual Frame frame() = 0;

  /// Appends to empty columns.
  virtual void list_agents(Columns& out) const = 0;
  // These two replace what the columns hold.
  virtual void list_bullets(Columns& /*out*/) const {}
  virtual void list_tails(Columns& /*out*/) const {}
  /// Returns how many texels there are, and writes none unless they all fit.
  [[nodiscard]] virtual std::size_t pack_bullets(std::span<sortie_texel> /*out*/) const {
    return 0;
  }
  /// 0 if no such agent is alive.
  [[nodiscard]] virtual sortie_id find(std::string_view name) const = 0;
  [[nodiscard]] virtual Named<sortie_agent> agent(sortie_id id) const = 0;

  virtual void move(sortie_id id, const sortie_pose& pose) = 0;
  virtual void set_value(sortie_id id, std::string_view name, double value) = 0;
  virtual sortie_id spawn(std::string_view entry, const sortie_pose& pose, Events& events) = 0;
  virtual void remove(sortie_id id, Events& events) = 0;

  /// A scene refuses.
  virtual HostedStage& as_stage();
};

std::unique_ptr<HostedWorld> host_scene(std::shared_ptr<const scene::Model> model, int threads);

}  // namespace sortie::api
