#include "formats/schema/annotations.hpp"

#include <algorithm>
#include <utility>

namespace sortie::schema {

Annotations::Watch Annotations::watch(const Node& value) { return std::exchange(watched_, &value); }

void Annotations::end_watch(Watch outer, std::size_t first) {
  if (outer != watched_) evaluated_.resize(first);
  watched_ = outer;
}

std::vector<const Node*> Annotations::unevaluated(std::size_t first) {
  const std::span<const Node> children = watched_->children();
  is_evaluated_.assign(children.size(), false);
  for (const Node* child : std::span(evaluated_).subspan(first)) {
    is_evaluated_[child - children.data()] = true;
  }
  std::vector<const Node*> rest;
  for (std::size_t index = 0; index < children.size(); ++index) {
    if (!is_evaluated_[index]) rest.push_back(&children[index]);
  }
  return rest;
}

void Annotations::add_links(std::span<const LinkMark> marks, const Node& value) {
  if (!takes_links()) return;
  for (const LinkMark& mark : marks) {
    for (const Node& each : value.is_list() ? value.children() : std::span(&value, 1)) {
      if (each.is_string() || (each.is_number() && mark.role != LinkMark::Role::file)) {
        links_->push_back({mark, each, &each});
      }
    }
  }
}

void Annotations::credit_links(Size size, const Node& member) {
  if (!takes_links()) return;
  for (Link& link : std::span(*links_).subspan(size.links)) link.origin = &member;
}

void Annotations::make_alternatives(Size start, Size branch) {
  if (start.links == branch.links) return;
  for (Link& link : std::span(*links_).subspan(branch.links)) link.is_alternative = true;
}

void Annotations::drop_uses(Size size) {
  const auto is_use = [](const Link& link) { return link.mark.role != LinkMark::Role::id; };
  links_->erase(std::remove_if(links_->begin() + static_cast<std::ptrdiff_t>(size.links),
                               links_->end(), is_use),
                links_->end());
}

}  // namespace sortie::schema
