#include "sortie/scene/simulation.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "analysis/scene/run.hpp"
#include "formats/json/json.hpp"
#include "load/scene/load.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::scene {
namespace {

std::vector<std::string> error_lines(const Diagnostics& diagnostics) {
  std::vector<std::string> lines;
  for (const Diagnostic& found : diagnostics.sorted()) {
    if (found.severity != Severity::error) continue;
    std::string place = found.file;
    if (found.position.line > 0) {
      place += fmt::format(":{}:{}", found.position.line, found.position.column);
    }
    lines.push_back((place.empty() ? "" : place + ": ") + found.message +
                    (found.hint.empty() ? "" : " (" + found.hint + ")"));
  }
  return lines;
}

/// The library's own exceptions are no part of the installed headers.
template <class Work>
void with_plain_errors(Work work) {
  Diagnostics diagnostics;
  try {
    work(diagnostics);
  } catch (const Error& error) {
    diagnostics.add(error.diagnostic());
  }
  if (!diagnostics.has_errors()) return;
  std::string text;
  for (const std::string& line : error_lines(diagnostics))
    text += (text.empty() ? "" : "\n") + line;
  throw std::runtime_error(text);
}

}  // namespace

struct Simulation::Parts {
  std::vector<BehaviourType> types;
  StringWriter unused_output;
  Files files{unused_output};
  std::unique_ptr<Run> run;
};

Simulation::Simulation(const std::string& path, std::vector<BehaviourType> types, int threads)
    : parts_(std::make_unique<Parts>()) {
  parts_->types = std::move(types);
  with_plain_errors([&](Diagnostics& diagnostics) {
    Files& files = parts_->files;
    auto model = load_scene(parse_json(files, files.read_text(path)), files, diagnostics,
                            {.added_types = parts_->types});
    if (diagnostics.has_errors()) return;
    parts_->run = play_scene(std::move(model), files, threads, limits::kDefaultMaxWork);
  });
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

std::int64_t Simulation::tick() const { return parts_->run->tick(); }
std::int64_t Simulation::last_tick() const { return parts_->run->last_tick(); }

void Simulation::step() {
  with_plain_errors([&](Diagnostics& /*diagnostics*/) { parts_->run->step(); });
}

std::vector<Agent> Simulation::agents() const {
  const Frame frame = parts_->run->frame({});
  std::vector<Agent> all;
  all.reserve(frame.size());
  for (std::size_t row = 0; row < frame.size(); ++row) {
    all.push_back({frame.id(row), narrow({frame.x[row], frame.y[row]}),
                   narrow({frame.vx[row], frame.vy[row]}), frame.rotation[row]});
  }
  return all;
}

std::vector<std::string> Simulation::misses() const {
  Diagnostics diagnostics;
  parts_->run->judge(diagnostics);
  return error_lines(diagnostics);
}

}  // namespace sortie::scene
