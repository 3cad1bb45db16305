#include "load/scene/states.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/loader.hpp"

namespace sortie::scene {

std::uint32_t StateNames::number_of(Model& model, std::uint32_t block, const Node& name, Use use) {
  const auto [entry, is_new] = numbers_.try_emplace(name.text(), numbers_.size());
  if (is_new) model.state_names.emplace_back(name.text());
  mentions_[block].push_back({entry->second, use, name.span()});
  return entry->second;
}

std::vector<std::uint32_t> StateNames::numbers_of(Model& model, std::uint32_t block,
                                                  const Node& names, Use use) {
  std::vector<std::uint32_t> numbers;
  for (const Node& name : names.is_string() ? std::span(&names, 1) : names.children())
    numbers.push_back(number_of(model, block, name, use));
  return numbers;
}

void StateNames::check(Loader& loader) const {
  const Model& model = *loader.model;
  for (const auto& entry : mentions_) {
    const std::vector<Mention>& mentions = entry.second;
    std::map<Use, std::set<std::uint32_t>> used;
    for (const Mention& mention : mentions) used[mention.use].insert(mention.state);
    const auto is = [&](Use use, std::uint32_t state) { return used[use].contains(state); };
    const auto is_led_to = [&](std::uint32_t state) {
      return is(Use::start, state) || is(Use::to, state) || is(Use::set, state);
    };
    const auto hint_for = [&](const Mention& mention) {
      std::set<std::string> others;
      for (const Mention& other : mentions) {
        if (other.state != mention.state && other.use != Use::test)
          others.insert(model.state_names[other.state]);
      }
      return others.empty() ? "give the agent a `state` to start in"
                            : suggestion(model.state_names[mention.state],
                                         std::vector(others.begin(), others.end()), "its states");
    };

    std::set<std::uint32_t> reported;
    for (const Mention& mention : mentions) {
      const std::uint32_t state = mention.state;
      const bool is_declared = is(Use::start, state) || is(Use::to, state) || is(Use::from, state);
      const bool is_unknown = !is_declared && !(is(Use::set, state) && is(Use::test, state));
      if ((!is_unknown && is_led_to(state)) || !reported.insert(state).second) continue;
      const std::string id = in_quotes(model.blocks[entry.first].id);
      const std::string name = in_quotes(model.state_names[state]);
      if (is_unknown) {
        loader.report(code::kUnknownState, mention.where,
                      fmt::format("{} has no state {}", id, name), hint_for(mention));
      } else {
        loader.report(code::kUnreachedState, mention.where,
                      fmt::format("nothing leads {} to the state {}", id, name), hint_for(mention));
      }
    }
  }
}

}  // namespace sortie::scene
