#include "load/failures.hpp"

#include <fmt/core.h>

#include "formats/source/text.hpp"
#include "load/bulletml/codes.hpp"

namespace sortie {

Diagnostic diagnose(const Failure& failure, const Files& files) {
  const auto say = [&](const DiagnosticCode& code, std::string_view message,
                       std::string hint = {}) {
    return diagnose(code, files.span_at(failure.place),
                    fmt::format(fmt::runtime(message), fmt::arg("tick", failure.tick),
                                fmt::arg("id", in_quotes(failure.subject)),
                                fmt::arg("quantity", failure.quantity),
                                fmt::arg("count", with_commas(failure.count)),
                                fmt::arg("limit", with_commas(failure.limit))),
                    std::move(hint));
  };
  switch (failure.status) {
    case Status::agent_not_finite:
      return say(code::kNotFinite,
                 "the {quantity} of agent {id} ran away to infinity or NaN at tick {tick}",
                 "look for a huge speed or weight, or a tiny mass");
    case Status::enemy_not_finite:
      return say(code::kNotFinite, "the speed of {id} is no longer finite at tick {tick}",
                 "a stiff spring, or a friction above 1, runs away");
    case Status::value_not_finite:
      return say(code::kNotFinite, "this value has run away, at tick {tick}");
    case Status::division_by_zero:
      return say(code::kDivisionByZero, failure.tick == 0
                                            ? "this divides by zero{quantity}"
                                            : "this divides by zero{quantity}, at tick {tick}");
    case Status::value_out_of_range:
      return diagnose(
          code::kOutOfRange, files.span_at(failure.place),
          fmt::format("{} must be at {} {}, but this comes to {:g}{}", in_quotes(failure.subject),
                      failure.value < static_cast<double>(failure.limit) ? "least" : "most",
                      with_commas(failure.limit), failure.value,
                      failure.tick == 0 ? "" : fmt::format(" at tick {}", failure.tick)));
    case Status::tails_too_long:
      return say(code::kLimit,
                 "at tick {tick} the tails and expressions of the bullets in flight pass the limit "
                 "of {limit} numbers",
                 "fire fewer, or shorten bulletTailTicks");
    case Status::script_never_waits:
      return say(code::kRunawayScript,
                 "a script runs more than {limit} commands in one frame, at tick {tick}",
                 "add a <wait> of at least 1 to the loop");
    case Status::scripts_too_busy:
      return say(
          code::kLimit,
          "together the scripts pass the limit of {limit} commands in one frame, at tick {tick}",
          "look for a long loop with no <wait>, or raise --max-work");
    case Status::scripts_too_deep:
      return say(code::kLimit,
                 "the scripts' open loops, references and parameters pass the limit of {limit}");
    case Status::script_fires_too_many:
      return say(code::kLimit,
                 "firing this passes the limit of {limit} live bullets, at tick {tick}",
                 "look for a huge repeat, or for bullets that keep firing their own kind");
    case Status::gun_fires_too_many:
      return say(code::kLimit,
                 "at tick {tick} this gun would pass the limit of {limit} live bullets",
                 fmt::format("{} are in flight, and it fires {} more{}", with_commas(failure.live),
                             with_commas(failure.count),
                             failure.subject.empty() ? "" : ": " + failure.subject));
    case Status::too_many_enemies:
      return say(code::kLimit, "this spawn passes the limit of {limit} live enemies");
    case Status::too_many_neighbours:
      return say(code::kLimit,
                 "the neighbours of {id} take {count} pair tests at tick {tick}, so the run would "
                 "pass the limit of {limit}",
                 "give a smaller `radius`, `scatter` the agents, or raise --max-work");
    case Status::too_much_work:
      return say(
          code::kLimit,
          failure.count > 0
              ? "with {count} {quantity} at tick {tick}, the run would pass the limit of {limit} "
                "on its work"
              : "at tick {tick}, {quantity} take the run past the limit of {limit} on its work",
          "--max-work raises it");
    case Status::ok:
    case Status::out_of_memory:
      break;
  }
  return say(code::kMemory, "there is not enough memory for this job");
}

}  // namespace sortie
