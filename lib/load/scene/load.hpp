#pragma once

#include <memory>
#include <optional>
#include <span>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "sortie/scene/behaviour.hpp"
#include "trace/spool.hpp"

namespace sortie::scene {

struct Model;

struct LoadOptions {
  std::optional<std::int64_t> ticks;  ///< In place of the file's.
  std::optional<std::uint64_t> seed;
  std::span<const BehaviourType> added_types;
  std::shared_ptr<const Spool> recording;  ///< In place of the file's.
  std::optional<double> tick_rate;         ///< That recording's, in ticks a second.
};

/// The schema and meaning passes over a scene. The model can be played if there was no error.
std::shared_ptr<const Model> load_scene(const Node& root, Files& files, Diagnostics& diagnostics,
                                        const LoadOptions& options = {});

/// `options.recording` alone, with an agent for each of its ids.
std::shared_ptr<const Model> load_recording(Files& files, Diagnostics& diagnostics,
                                            const LoadOptions& options);

}  // namespace sortie::scene
