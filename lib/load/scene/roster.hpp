#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/scene/model.hpp"

namespace sortie::scene {

/// Finds agents by id, without spelling out the ids of a `count`.
class Roster {
 public:
  static constexpr std::size_t kMaxDigits = 7;  ///< In the number that ends a count's id.

  explicit Roster(const std::vector<Block>& blocks) : blocks_(blocks) {}

  /// Lists a block, and returns an earlier one of the same name, if there is one.
  std::optional<std::uint32_t> enrol(std::uint32_t block);

  /// `kNone` if there is no such agent. `other_than` is a block to pass over.
  [[nodiscard]] AgentId find(std::string_view id, std::uint32_t other_than = kNone) const;

  /// The agents of an id, of a whole count or of a glob; rising, and each range within one block.
  [[nodiscard]] std::vector<AgentRange> select(std::string_view pattern) const;

  /// A hint for an id that is not there.
  [[nodiscard]] std::string hint_for(std::string_view id) const;

 private:
  /// The blocks whose ids may match a glob, by its fixed start or end.
  [[nodiscard]] std::vector<std::uint32_t> candidates(std::string_view glob) const;

  const std::vector<Block>& blocks_;
  mutable std::map<std::string, std::uint32_t, std::less<>> by_start_, by_end_;  ///< At first need.
  std::deque<std::string> ids_;  ///< Copies, since blocks move as more are declared.
  std::unordered_map<std::string_view, std::uint32_t> singles_, counts_;
};

}  // namespace sortie::scene
