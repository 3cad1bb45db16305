#include "runtime/trace/track.hpp"

#include "formats/files/paths.hpp"
#include "load/scene/component_type.hpp"
#include "runtime/agents/motion.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::scene {

namespace {

class Replay final : public Script {
 public:
  Replay(Track track, const Reading& reading)
      : track_(std::move(track)),
        rate_(reading.model.tick_rate),
        faces_(reading.fields.boolean("face")) {}

  void place(const Stride& stride, bool /*is_placed*/) const override {
    const TrackPose pose = track_.at(stride.tick);
    stride.body.position = narrow(pose.position);
    if (track_.has_rotation()) turn_to(stride.body, stride.rotation, to_radians(pose.rotation));
  }

  void advance(const Stride& stride) const override {
    Body& body = stride.body;
    body.velocity =
        narrow((track_.at(stride.tick).position - track_.at(stride.tick - 1).position) * rate_);
    const float speed = length(body.velocity);
    if (faces_ && speed > 0) face(body, stride.rotation, body.velocity, speed);
    place(stride, true);
  }

 private:
  Track track_;
  double rate_;
  bool faces_;
};

}  // namespace

void load_track(const Reading& reading, Component& component) {
  const Node& file = reading.fields["file"];
  const std::string path = path_beside(reading.home, file.text());
  component.script = std::make_shared<Replay>(
      Track::read(reading.files, path, reading.fields["id"].text(), file.span()), reading);
}

}  // namespace sortie::scene
