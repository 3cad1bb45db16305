#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "runtime/bulletml/program.hpp"
#include "runtime/bulletml/scripts.hpp"
#include "runtime/math/trig.hpp"
#include "runtime/support/status.hpp"

namespace sortie::bulletml {
namespace {

Vec2d heading_of(double direction) {
  const Vec2d unit = unit_at_radians(to_radians(direction));
  return {unit.y, -unit.x};
}

/// A BulletML direction in the world's degrees.
double world_angle(double direction, Vec2d scale) {
  return scale.y < 0 ? 90 - direction : direction - 90;
}

Vec2d in_world(Vec2d v, Vec2d scale) { return {v.x * scale.x, v.y * scale.y}; }

/// In [0, 360], exactly as adding or taking away whole turns one at a time leaves it.
double within_one_turn(double direction) {
  if (direction > 720 || direction < -360) {
    const double rest = std::fmod(direction, 360);
    direction = rest == 0 && direction > 0 ? 360 : rest;
  }
  if (direction > 360) return direction - 360;
  return direction < 0 ? direction + 360 : direction;
}

/// A count of frames or rounds. A billion outlasts any run, and leaves room in a clock.
std::int32_t truncated(double value) {
  return static_cast<std::int32_t>(std::clamp(value, -1e9, 1e9));
}

}  // namespace

/// Runs the commands of one thread for one frame.
class Interpreter {
  using Op = Instruction::Op;
  using Script = Scripts::Script;

 public:
  Interpreter(Scripts& scripts, ScriptId body, ScriptId thread, const ScriptInput& input,
              std::vector<Birth>& births)
      : scripts_(scripts),
        body_(&scripts.scripts_[body]),
        thread_(&scripts.scripts_[thread]),
        family_(scripts.families_[body_->family]),
        program_(*family_.program),
        input_(input),
        births_(births),
        now_(&program_.code[thread_->instruction]) {}

  void run() {
    std::int64_t commands = 0;
    while (now_->op < Op::pass || thread_->clock <= input_.tick) {
      if (now_->is_command && ++commands > kCommandsPerFrame) {
        stop(Status::script_never_waits, kCommandsPerFrame);
      }
      if (!execute(*now_)) break;
    }
    thread_->instruction = address();
    scripts_.commands_run_ += commands;
    if (scripts_.commands_run_ > scripts_.commands_allowed_)
      stop(Status::scripts_too_busy, scripts_.commands_allowed_);
  }

 private:
  /// A direction, and whether the player had a part in it.
  struct Bearing {
    double degrees = 0;
    bool depends = false;
  };

  /// Moves on to the next instruction. False if the frame is over.
  [[gnu::always_inline]] bool execute(const Instruction& instruction) {
    switch (instruction.op) {
      case Op::loop:
        if (--stack()[thread_->top - 1] > 0) return go_to(instruction.target);
        --thread_->top;
        break;
      case Op::leave:
        return leave(instruction.count);
      case Op::next_action:
        ++now_;
        return false;
      case Op::end:
        thread_->ended = true;
        return false;
      case Op::pass:
        break;
      case Op::wait:
        thread_->clock += std::max(truncated(value()), 0);
        break;
      case Op::vanish:
        body_->vanished = true;
        break;
      case Op::repeat:
        push(truncated(value()));
        break;
      case Op::push:
        push(value());
        break;
      case Op::discard:
        value();
        break;
      case Op::call:
        return call(instruction);
      case Op::jump:
        return jump(instruction);
      case Op::shot_speed:
        shot_speed_ = speed();
        has_shot_speed_ = true;
        break;
      case Op::shot_direction:
        shot_direction_ = direction();
        has_shot_direction_ = true;
        break;
      case Op::fire:
        fire(instruction);
        break;
      case Op::term:
        term_ = truncated(value());
        break;
      case Op::change_direction:
        change_direction();
        break;
      case Op::change_speed:
        ramp(Scripts::kSpeed, instruction.mode == Mode::sequence
                                  ? value() * term_ + body_->value[Scripts::kSpeed]
                                  : speed());
        break;
      case Op::accel_x:
        accelerate(Scripts::kDriftX, value());
        break;
      case Op::accel_y:
        accelerate(Scripts::kDriftY, program_.horizontal ? -value() : value());
        break;
    }
    ++now_;
    return true;
  }

  [[nodiscard]] std::uint32_t address() const {
    return static_cast<std::uint32_t>(now_ - program_.code.data());
  }
  bool go_to(std::uint32_t target) {
    now_ = &program_.code[target];
    return true;
  }

  [[noreturn]] void stop(Status status, std::int64_t limit = 0) const {
    abandon_step({.status = status, .place = program_.places[address()], .limit = limit});
  }

  double* stack() { return scripts_.words_.data() + thread_->stack; }

  void push(double word) {
    if (thread_->top >> thread_->stack_class != 0) grow_stack();
    stack()[thread_->top++] = word;
  }

  void grow_stack() {
    const std::uint32_t larger =
        scripts_.allocate_stack(thread_->stack_class + 1, thread_->family, address());
    std::copy_n(stack(), thread_->top, scripts_.words_.data() + larger);
    scripts_.release_stack(thread_->stack, thread_->stack_class++);
    thread_->stack = larger;
  }

  bool call(const Instruction& instruction) {
    const std::uint32_t parameters = thread_->top - instruction.count;
    push(address() + 1);
    push(thread_->parameters);
    thread_->parameters = parameters;
    return go_to(program_.routines[instruction.target].entry);
  }

  bool leave(std::uint32_t count) {
    const double* frame = stack() + thread_->top - 2;
    thread_->parameters = static_cast<std::uint32_t>(frame[1]);
    thread_->top -= 2 + count;
    return go_to(static_cast<std::uint32_t>(frame[0]));
  }

  bool jump(const Instruction& instruction) {
    const double* parameters = stack() + thread_->top - instruction.count;
    for (std::uint32_t i = 0; i < instruction.count; ++i) stack()[i] = parameters[i];
    thread_->parameters = 0;
    thread_->top = instruction.count;
    return go_to(program_.routines[instruction.target].entry);
  }

  [[gnu::always_inline]] double value() {
    const Expression& expression = now_->value;
    if (expression.begin == expression.end) return expression.constant;
    // A parameter was checked when it was pushed.
    const Term& first = program_.terms[expression.begin];
    const bool is_parameter =
        expression.begin + 1 == expression.end && first.op == Term::Op::parameter;
    return is_parameter ? stack()[thread_->parameters + first.parameter] : evaluate(expression);
  }

  double evaluate(const Expression& expression) {
    std::array<double, kExpressionStack> held;
    std::size_t depth = 0;
    double result = 0;
    for (std::uint32_t i = expression.begin; i < expression.end; ++i) {
      const Term& term = program_.terms[i];
      if (term.op < Term::Op::negate) {
        held[depth++] = result;
        result = term.op == Term::Op::parameter ? stack()[thread_->parameters + term.parameter]
                 : term.op == Term::Op::number  ? term.number
                                                : draw();
      } else if (term.op == Term::Op::negate) {
        result = -result;
      } else {
        const double right = term.immediate ? term.number : result;
        if (right == 0 && divides(term.op)) stop(Status::division_by_zero);
        result = apply(term.op, term.immediate ? result : held[--depth], right);
      }
    }
    if (!(std::abs(result) <= kLargestValue)) stop(Status::value_not_finite);
    return result;
  }

  double draw() {
    if (family_.draws_depend) body_->depends = true;
    return family_.random.unit();
  }

  [[nodiscard]] double aim() const {
    const Vec2d from = input_.at;
    const Vec2d to = input_.target;
    const double up = family_.scale.y < 0 ? to.y - from.y : from.y - to.y;
    return to_degrees(radians_of({up, to.x - from.x}));
  }

  double speed() {
    double result = value();
    if (now_->mode == Mode::relative) result += body_->value[Scripts::kSpeed];
    if (now_->mode == Mode::sequence) {
      result = thread_->has_last_speed ? result + thread_->last_speed : 1;
    }
    return remember_speed(result);
  }

  double remember_speed(double speed) {
    thread_->has_last_speed = true;
    return thread_->last_speed = speed;
  }

  Bearing direction() {
    Bearing result{value()};
    if (now_->mode == Mode::absolute) {
      if (program_.horizontal) result.degrees -= 90;
    } else if (now_->mode == Mode::relative) {
      result = {result.degrees + body_->value[Scripts::kDirection], body_->direction_depends};
    } else if (now_->mode == Mode::aim) {
      result = {result.degrees + aim(), true};
    } else if (thread_->has_last_direction) {
      result = {result.degrees + thread_->last_direction, thread_->last_direction_depends};
    } else {
      result = {aim(), true};
    }
    return remember_direction({within_one_turn(result.degrees), result.depends});
  }

  Bearing remember_direction(Bearing bearing) {
    thread_->has_last_direction = true;
    thread_->last_direction = bearing.degrees;
    thread_->last_direction_depends = bearing.depends;
    return bearing;
  }

  void fire(const Instruction& instruction) {
    if (!std::exchange(has_shot_speed_, false)) shot_speed_ = remember_speed(1);
    if (!std::exchange(has_shot_direction_, false)) {
      shot_direction_ = remember_direction({aim(), true});
    }
    if (static_cast<std::int64_t>(births_.size()) >= input_.room) {
      stop(Status::script_fires_too_many, limits::kLiveThings);
    }
    const Vec2d heading = heading_of(shot_direction_.degrees);
    Birth& birth = births_.emplace_back();
    birth.velocity = in_world(heading * shot_speed_, family_.scale);
    birth.angle = world_angle(shot_direction_.degrees, family_.scale);
    birth.depends_on_player = body_->depends || (shot_direction_.depends && shot_speed_ != 0);
    if (instruction.target == kNoRoutine) return;

    birth.script = allocate(instruction.target);
    Script& child = scripts_.scripts_[birth.script];
    std::copy_n(stack() + thread_->parameters, instruction.count,
                scripts_.words_.data() + child.stack);
    child.value = {shot_direction_.degrees, shot_speed_, 0, 0};
    child.heading = heading;
    child.heading_known = true;
    child.direction_depends = shot_direction_.depends;
    child.depends = birth.depends_on_player;
    if (child.depends && child.may_draw) family_.draws_depend = true;
  }

  /// A new script may move all the others.
  ScriptId allocate(std::uint32_t routine) {
    const auto body = body_ - scripts_.scripts_.data();
    const auto thread = thread_ - scripts_.scripts_.data();
    const ScriptId id = scripts_.allocate(thread_->family, routine);
    body_ = scripts_.scripts_.data() + body;
    thread_ = scripts_.scripts_.data() + thread;
    return id;
  }

  void change_direction() {
    const double current = body_->value[Scripts::kDirection];
    thread_->ramp_depends = body_->direction_depends;
    if (now_->mode == Mode::sequence) return ramp(Scripts::kDirection, current + value() * term_);
    const Bearing target = direction();
    thread_->ramp_depends = thread_->ramp_depends || target.depends;
    const double turn = target.degrees - current;
    const double other_way = turn > 0 ? turn - 360 : turn + 360;
    ramp(Scripts::kDirection, current + (std::abs(turn) < std::abs(other_way) ? turn : other_way));
  }

  void accelerate(Scripts::Channel channel, double amount) {
    const double current = body_->value[channel];
    ramp(channel, now_->mode == Mode::sequence   ? current + amount * term_
                  : now_->mode == Mode::relative ? current + amount
                                                 : amount);
  }

  void ramp(Scripts::Channel channel, double last) {
    thread_->ramps[channel] = {body_->value[channel], last, thread_->clock, thread_->clock + term_};
    thread_->active_ramps |= 1U << channel;
  }

  Scripts& scripts_;
  Script* body_;
  Script* thread_;
  Scripts::Family& family_;
  const Program& program_;
  const ScriptInput& input_;
  std::vector<Birth>& births_;
  const Instruction* now_;

  // What the instructions of one command hand on to each other.
  std::int32_t term_ = 0;
  double shot_speed_ = 0;
  Bearing shot_direction_;
  bool has_shot_speed_ = false;
  bool has_shot_direction_ = false;
};

inline void Scripts::follow_ramps(Script& thread, Script& body, std::int32_t tick) {
  if ((thread.active_ramps & 1U << kDirection) != 0) {
    body.heading_known = false;
    body.direction_depends = body.direction_depends || thread.ramp_depends;
  }
  for (unsigned active = thread.active_ramps; active != 0; active &= active - 1) {
    const int channel = std::countr_zero(active);
    const Ramp& ramp = thread.ramps[channel];
    if (tick < ramp.end) {
      body.value[channel] = ramp.at(tick);
    } else {
      body.value[channel] = ramp.last;
      thread.active_ramps &= ~(1U << channel);
    }
  }
}

Glide Scripts::glide(ScriptId id, std::int32_t tick) const {
  const Script& script = scripts_[id];
  const bool turns = (script.active_ramps >> kDirection & 1) != 0;
  // A whole step is what notices that the player has begun to matter.
  const bool may_come_to_depend =
      !script.depends && (script.direction_depends || (turns && script.ramp_depends));
  if (script.active_ramps == 0 || script.next != kNoScript || may_come_to_depend) return {};

  std::int32_t until = script.ended ? INT32_MAX : script.clock;
  std::array<double, kChannels> slope{};
  for (unsigned active = script.active_ramps; active != 0; active &= active - 1) {
    const int channel = std::countr_zero(active);
    const Ramp& ramp = script.ramps[channel];
    if (ramp.at(tick) != script.value[channel]) return {};  // It began on a clock that runs late.
    until = std::min(until, ramp.end);
    slope[channel] = ramp.slope();
  }
  if (until <= tick + 1) return {};

  const Vec2d scale = families_[script.family].scale;
  const double angle_step = scale.y < 0 ? -slope[kDirection] : slope[kDirection];
  return {.until = until,
          .heading = in_world(script.heading, scale),
          .turn = turns ? unit_at_degrees(angle_step) : Vec2d{1, 0},
          .drift = in_world({script.value[kDriftX], script.value[kDriftY]}, scale),
          .drift_step = in_world({slope[kDriftX], slope[kDriftY]}, scale),
          .speed = script.value[kSpeed],
          .speed_step = slope[kSpeed],
          .angle_step = angle_step};
}

Course Scripts::step(ScriptId id, const ScriptInput& input, std::vector<Birth>& births) {
  if (input.depends_on_player) scripts_[id].depends = true;
  std::int32_t wake = INT32_MAX;
  for (ScriptId each = id; each != kNoScript; each = scripts_[each].next) {
    Script* thread = &scripts_[each];
    if (!std::exchange(thread->started, true)) thread->clock = input.tick;
    follow_ramps(*thread, scripts_[id], input.tick);
    if (!thread->ended && thread->clock <= input.tick) {
      Interpreter(*this, id, each, input, births).run();
      thread = &scripts_[each];
    }
    if (!thread->ended) wake = std::min(wake, thread->clock);
    if (thread->active_ramps != 0) wake = input.tick;
  }

  Script& body = scripts_[id];
  Family& family = families_[body.family];
  if (!std::exchange(body.heading_known, true)) body.heading = heading_of(body.value[kDirection]);
  const double speed = body.value[kSpeed];
  if (body.direction_depends && speed != 0) body.depends = true;
  // Where it goes decides when it leaves the field, and so how many numbers it takes.
  if (body.depends && body.may_draw) family.draws_depend = true;

  const Vec2d drift{body.value[kDriftX], body.value[kDriftY]};
  const Course course{.velocity = in_world(body.heading * speed + drift, family.scale),
                      .angle = world_angle(body.value[kDirection], family.scale),
                      .wake = std::max(wake, input.tick + 1),
                      .fate = body.vanished       ? Fate::vanished
                              : wake == INT32_MAX ? Fate::finished
                                                  : Fate::running,
                      .depends_on_player = body.depends};
  if (course.fate != Fate::running) release(id);
  return course;
}

}  // namespace sortie::bulletml
