#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "formats/source/node.hpp"

namespace sortie::scene {

class Loader;
struct Model;

/// Numbers the names of states, and notes who uses each and how, to find those that are misspelt.
class StateNames {
 public:
  enum class Use : std::uint8_t {
    start,  ///< An agent's `state`.
    from,
    to,
    set,  ///< By an event.
    test  ///< By a condition.
  };

  std::uint32_t number_of(Model& model, std::uint32_t block, const Node& name, Use use);
  /// For a name, or a list of them.
  std::vector<std::uint32_t> numbers_of(Model& model, std::uint32_t block, const Node& names,
                                        Use use);

  /// Once the agents and events have been read.
  void check(Loader& loader) const;

 private:
  struct Mention {
    std::uint32_t state = 0;
    Use use = Use::start;
    Span where;
  };

  std::map<std::string_view, std::uint32_t> numbers_;
  std::map<std::uint32_t, std::vector<Mention>> mentions_;  ///< By block.
};

}  // namespace sortie::scene
