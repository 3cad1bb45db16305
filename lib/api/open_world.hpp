#pragma once

#include <optional>

#include "api/boundary.hpp"
#include "api/hosted_world.hpp"
#include "formats/files/files.hpp"
#include "trace/state_hash.hpp"

namespace sortie::api {

/// What a `sortie_world` stands for: a world, its hash and events, and all that is lent from it.
class OpenWorld {
 public:
  OpenWorld(const char* path, const sortie_options& options);
  OpenWorld(const OpenWorld& other);
  OpenWorld& operator=(const OpenWorld&) = delete;

  void step();
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] const Catalogue& catalogue() const { return world_->catalogue(); }

  const sortie_info* info();
  const sortie_columns* agents();
  const sortie_columns* bullets();
  const sortie_columns* tails();
  const sortie_agent* agent(sortie_id id);
  const sortie_event* event(std::size_t index);

  /// Refuses if the world has failed.
  [[nodiscard]] const HostedWorld& sound_world() const;

  /// Calls `edit` with the world and its coming events. Anything but a refusal may have left the
  /// edit half done, so it fails the world.
  template <class Edit>
  void change(Edit edit) {
    require_sound();
    try {
      edit(*world_, coming_events_);
    } catch (const Refusal&) {
      throw;
    } catch (...) {
      has_failed_ = true;
      failure_text_ = current_refusal().text;
    }
    require_sound();
  }

  Columns found, removed;  ///< Lent by `sortie_find_bullets` and `sortie_remove_bullets`.

 private:
  void require_sound() const;

  std::shared_ptr<const Files> files_;
  std::unique_ptr<HostedWorld> world_;
  std::optional<StateHash> hash_;
  Events events_;            ///< The last step's events.
  Events coming_events_;     ///< What the game has done since.
  bool has_failed_ = false;  ///< In some way that the world's own `failure` does not tell.
  std::string failure_text_;

  sortie_info info_{};
  Named<sortie_agent> agent_;
  Columns agents_, bullets_, tails_;
};

}  // namespace sortie::api
