#pragma once

#include <map>
#include <tuple>

#include "commands/page/page.hpp"
#include "commands/review/source_index.hpp"
#include "render/page/event_log.hpp"
#include "render/page/frame_log.hpp"

namespace sortie::page {

/// What a page will hold. `finish` packs it for `assets/run.js`, whose types list its parts.
class Draft final : private EventSink {
 public:
  /// The arguments must outlive the draft.
  Draft(const Subject& subject, const review::SourceIndex& sources, preview::TickRange range,
        Context& context);

  /// Plays the subject's run to the end of the range.
  void play();

  /// Marks a row of a golden that differs from the run's, at a tick no earlier than the last one's.
  /// Either side may lack the row.
  void add_difference(std::int64_t tick, std::string_view id, std::optional<Vec2d> expected,
                      std::optional<Vec2d> actual);

  /// For events that the run does not give by itself.
  [[nodiscard]] EventSink& event_sink() { return *this; }
  [[nodiscard]] std::string finish();

  std::string title;
  std::optional<std::int64_t> opening_tick;  ///< Without one, the page plays from its start.
  std::int64_t golden_every = 1;             ///< The golden has only every Nth tick, and the last.
  EventLog events;

 private:
  /// Things that are drawn alike, come from one row of a file, and have ids that start alike.
  struct Family {
    std::string_view role;
    std::optional<std::uint32_t> look;
    std::string stem;
    const SpawnSource* source = nullptr;
    std::size_t scene = 0;  ///< Index into `scenes_`.
  };

  /// A Godot scene that a game has changed to.
  struct GameScene {
    std::int64_t tick = 0;
    std::string path;
  };

  struct Packer;

  void take(std::int64_t tick, const Event& event) override;
  Identity identify(std::string_view id, std::string_view role, std::optional<std::uint32_t> look);

  const Subject& subject_;
  const RunInfo& info_;
  const review::SourceIndex& sources_;
  preview::TickRange range_;
  Context& context_;
  std::vector<Family> families_;
  std::map<std::tuple<std::string, std::string_view, std::optional<std::uint32_t>, std::ptrdiff_t,
                      std::size_t>,
           std::uint32_t>
      family_numbers_;
  std::vector<GameScene> scenes_;
  FrameLog frames_;
  Column counts_;
  Reel differences_;
  std::vector<std::int64_t> different_ticks_;
};

}  // namespace sortie::page
