#include "runtime/bulletml/scripts.hpp"

#include <algorithm>
#include <utility>

#include "runtime/bulletml/program.hpp"
#include "runtime/support/status.hpp"

namespace sortie::bulletml {

ScriptId Scripts::start(const Launch& launch) {
  auto family = static_cast<std::uint32_t>(families_.size());
  if (free_families_.empty()) {
    families_.push_back({launch.program, launch.random, launch.scale});
  } else {
    family = free_families_.back();
    free_families_.pop_back();
    families_[family] = {launch.program, launch.random, launch.scale};
  }
  ScriptId first = kNoScript;
  bool may_draw = false;
  for (auto top = launch.program->tops.rbegin(); top != launch.program->tops.rend(); ++top) {
    const ScriptId id = allocate(family, *top);
    Script& thread = scripts_[id];
    std::fill_n(words_.data() + thread.stack, thread.top, 1.0);
    thread.next = std::exchange(first, id);
    may_draw = may_draw || thread.may_draw;
  }
  scripts_[first].may_draw = may_draw;
  scripts_[first].value[kDirection] = (launch.scale.y < 0 ? -launch.angle : launch.angle) + 90;
  return first;
}

void Scripts::release(ScriptId id) {
  while (id != kNoScript) {
    Script& script = scripts_[id];
    release_stack(script.stack, script.stack_class);
    if (--families_[script.family].members == 0) free_families_.push_back(script.family);
    const ScriptId next = std::exchange(script.next, free_script_);
    free_script_ = std::exchange(id, next);
  }
}

ScriptId Scripts::allocate(std::uint32_t family, std::uint32_t routine_index) {
  const Routine& routine = families_[family].program->routines[routine_index];
  // Room for the parameters, a loop and a call, so that most stacks never grow.
  const std::uint8_t stack_class = routine.arity == 0 ? 2 : routine.arity <= 4 ? 3 : 4;
  const std::uint32_t stack = allocate_stack(stack_class, family, routine.entry);
  ++families_[family].members;
  ScriptId id = free_script_;
  if (id == kNoScript) {
    id = static_cast<ScriptId>(scripts_.size());
    scripts_.emplace_back();
  } else {
    free_script_ = scripts_[id].next;
  }
  static_cast<Thread&>(scripts_[id]) = {.may_draw = routine.may_draw,
                                        .stack_class = stack_class,
                                        .family = family,
                                        .instruction = routine.entry,
                                        .stack = stack,
                                        .top = routine.arity};
  return id;
}

std::uint32_t Scripts::allocate_stack(std::uint8_t stack_class, std::uint32_t family,
                                      std::uint32_t instruction) {
  if (const std::uint32_t free = free_stacks_[stack_class]; free != 0) {
    free_stacks_[stack_class] = static_cast<std::uint32_t>(words_[free - 1]);
    return free - 1;
  }
  const std::size_t stack = words_.size();
  const std::size_t size = stack + (std::size_t{1} << stack_class);
  if (size > kStackWords) {
    abandon_step({.status = Status::scripts_too_deep,
                  .place = families_[family].program->places[instruction],
                  .limit = kStackWords});
  }
  words_.resize(size);
  return static_cast<std::uint32_t>(stack);
}

void Scripts::release_stack(std::uint32_t stack, std::uint8_t stack_class) {
  words_[stack] = std::exchange(free_stacks_[stack_class], stack + 1);
}

}  // namespace sortie::bulletml
