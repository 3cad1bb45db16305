#include "commands/page/page.hpp"

#include "analysis/scene/run.hpp"
#include "commands/open_run.hpp"
#include "commands/page/draft.hpp"
#include "commands/page/size_limit.hpp"
#include "load/kinds/models.hpp"
#include "render/preview/selection.hpp"

namespace sortie::page {

Subject open_subject(const Input& input, const PlayOptions& options, Context& context) {
  Subject subject{.file = input.source->name()};
  if (require_playable(input).plays == Kind::Plays::bullets) {
    subject.run = open_run(input, options, context);
    return subject;
  }
  subject.scene = open_scene_model(input, options, context);
  subject.run = scene::play_scene(subject.scene, context.files, options.threads, options.max_work);
  subject.level = input.root["level"];
  subject.is_recording = !input.root;
  return subject;
}

Subject open_game_subject(std::shared_ptr<const Spool> recording, const std::string& scene,
                          double tick_rate, Context& context) {
  Subject subject = open_subject(recorded_input(std::move(recording), context.files),
                                 {.tick_rate = tick_rate, .threads = 1}, context);
  subject.file = scene;
  subject.is_game = true;
  return subject;
}

std::string page_of(Subject subject, const PageOptions& options, Context& context) {
  const preview::TickRange range = preview::chosen_ticks(*subject.run, options.picture);
  review::SourceIndex sources(subject.run->clone(), context.files, subject.file);
  if (!options.only.empty()) {
    subject.run = preview::select_ids(std::move(subject.run), options.only, context.progress);
    subject.scene.reset();  // The model no longer tells how many things there are.
  }
  require_fit(subject, range, context.progress);

  Draft draft(subject, sources, range, context);
  draft.title = preview::title_caption(subject.run->info(), options.picture);
  draft.opening_tick = options.picture.tick;
  draft.play();
  if (options.annotate) options.annotate(draft);
  return player_html(draft.title, draft.finish(), options.watch);
}

}  // namespace sortie::page
