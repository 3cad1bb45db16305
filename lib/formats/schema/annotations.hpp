#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "formats/schema/link.hpp"

namespace sortie::schema {

/// What a check notes on its way: which children of a value have been evaluated, for the
/// `unevaluated` keywords, and which values are marked. Both are stacks, so that what a branch
/// noted can be cut off if the value turns out not to fit it.
class Annotations {
 public:
  struct Size {
    std::size_t evaluated;
    std::size_t links;
  };
  using Watch = const Node*;

  /// Without `links`, marks are passed over.
  explicit Annotations(std::vector<Link>* links) : links_(links) {}

  [[nodiscard]] Size size() const {
    return {evaluated_.size(), takes_links() ? links_->size() : 0};
  }
  void cut_to(Size size) {
    if (evaluated_.size() > size.evaluated) evaluated_.resize(size.evaluated);
    cut_links_to(size);
  }

  /// Starts to note the evaluated children of `value`. The result is for `end_watch`.
  Watch watch(const Node& value);
  /// `first` is how many had been evaluated when the watch began.
  void end_watch(Watch outer, std::size_t first);
  [[nodiscard]] bool is_watching(const Node& value) const { return &value == watched_; }
  void add_evaluated(const Node& child, const Node& parent) {
    if (is_watching(parent)) evaluated_.push_back(&child);
  }
  /// The watched value's children that have not been noted since `first`.
  std::vector<const Node*> unevaluated(std::size_t first);

  [[nodiscard]] bool takes_links() const { return links_ != nullptr; }
  /// The marks on a list are for its items.
  void add_links(std::span<const LinkMark> marks, const Node& value);
  void cut_links_to(Size size) {
    if (takes_links()) links_->resize(size.links);
  }
  /// The links since `size` are those of the key of `member`.
  void credit_links(Size size, const Node& member);
  /// The links since `branch` will do in place of those between `start` and it.
  void make_alternatives(Size start, Size branch);
  /// Drops the links since `size`, but for the ids.
  void drop_uses(Size size);

 private:
  const Node* watched_ = nullptr;
  std::vector<const Node*> evaluated_;
  std::vector<bool> is_evaluated_;  ///< Working memory.
  std::vector<Link>* links_;
};

}  // namespace sortie::schema
