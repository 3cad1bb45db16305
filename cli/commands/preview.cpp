#include "commands/preview/preview.hpp"

#include "command.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_preview(Flags& flags) {
  auto job = std::make_unique<PreviewJob>();
  preview::PictureOptions& picture = job->picture;
  flags.argument("FILE", "A scene, gun, stage, BulletML file or level; several make a gallery",
                 job->inputs);
  flags.text("-o,--output", "OUT",
             "A .png, a .gif, a .html page, or a folder for a gallery; - is standard output",
             job->output);
  flags.choice("--mode", "MODE",
               "What to draw (default: snapshot; gif for a .gif, page for a .html)",
               preview_mode_names(),
               [&mode = job->mode](std::size_t index) { mode = static_cast<PreviewMode>(index); });
  flags.integer("--tick", "The snapshot's tick (default: the busiest), or where a page opens",
                picture.tick, 0, limits::kTicks);
  flags.integer("--from", "The first tick to look at (default 0)", picture.from, 0, limits::kTicks);
  flags.integer("--to", "The last tick to look at (default: the run's last)", picture.to, 0,
                limits::kTicks);
  add_verse_flag(flags, "Look only at the ticks of this verse or phase", picture.verse);
  flags.integer("--frames", "How many frames a sheet has (default 6), or a GIF at most",
                picture.frames, 1, limits::kTicks);
  flags.integer("--every", "Ticks between the frames of a sheet or a GIF", picture.every, 1,
                limits::kTicks);
  add_scale_flag(flags, picture.scale, &job->has_scale);
  flags.toggle("--bare", "Leave out the captions, the legend and the grid", picture.bare);
  flags.toggle("--names", "Label guns, enemies and verses by their names", job->names);
  flags.comma_list("--only", "ID,...", "Draw only these ids; globs work", job->only);
  flags.toggle("--each-gun", "Draw every gun of a stage or table alone, into the folder -o",
               job->each_gun);
  flags.toggle("--watch", "Draw again whenever a file changes; an open page follows", job->watch);
  flags.texts("--layer", "NAME", "Draw only this layer of a level, even if it is hidden",
              job->layers);
  flags.text("--level", "NAME", "The level of an LDtk project", job->level);
  flags.toggle("--walls", "Outline a level's walls", job->walls);
  flags.toggle("--seams", "Mark where a level's terrains disagree", job->seams);
  add_tick_rate_flag(flags, job->play);
  add_play_flags(flags, job->play,
                 [](const Kind& kind) { return is_playable(kind) || kind.name == "level"; });
  return job;
}

}  // namespace

Command preview_command() {
  return {"preview",
          "Draw a scene, gun, stage, BulletML file or level as a PNG, a GIF or a page",
          {"sortie init gun -o gun.json", "sortie preview gun.json -o gun.png",
           "sortie preview gun.json -o gun.gif --to 120 --set shotWays=9",
           "sortie init stage -o stage.json", "sortie preview stage.json -o stage.html",
           "sortie preview stage.json -o danger.png --mode heatmap --scale 2",
           "sortie preview stage.json -o gallery --each-gun"},
          declare_preview};
}

}  // namespace sortie::cli
