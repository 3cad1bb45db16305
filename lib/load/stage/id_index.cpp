#include "load/stage/id_index.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "runtime/stage/model.hpp"

namespace sortie::stage {

bool IdIndex::define(const Node& id, Diagnostics& diagnostics) {
  if (!id.is_integer() || diagnostics.has_error_in(id.span())) {
    whole = false;
    return false;
  }
  const auto [first, is_new] = index_.emplace(id.integer(), unused_.size());
  if (is_new) {
    unused_.push_back(&id);
    places_.push_back(id.span());
    return true;
  }
  whole = false;  // This may be the row that some reference means.
  const Span earlier = places_[first->second];
  diagnostics.report(code::kDuplicateId, id.span(),
                     fmt::format("another {} has {} {}", noun_, key_of(id), id.integer()),
                     first_given_at(earlier, id.span()));
  return false;
}

void IdIndex::define_built_in(std::int64_t id) {
  index_.emplace(id, unused_.size());
  unused_.push_back(nullptr);
  places_.emplace_back();
}

std::uint32_t IdIndex::use(const Node& id, Diagnostics& diagnostics) {
  const auto found = id.is_integer() ? index_.find(id.integer()) : index_.end();
  if (found != index_.end()) {
    unused_[found->second] = nullptr;
    return found->second;
  }
  uses_known = false;
  if (!whole || !id.is_integer() || diagnostics.has_error_in(id.span())) return kNone;
  if (choices_.empty()) {
    std::vector<std::int64_t> ids;
    for (const auto& entry : index_) ids.push_back(entry.first);
    std::sort(ids.begin(), ids.end());
    std::vector<std::string> names(ids.size());
    std::transform(ids.begin(), ids.end(), names.begin(), [](auto n) { return std::to_string(n); });
    choices_ = names.empty()       ? fmt::format("there are no {}", plural_)
               : names.size() == 1 ? fmt::format("the only {} is {}", noun_, names.front())
                                   : fmt::format("{} are {}", plural_, listed(names));
  }
  const std::string column =
      key_of(id) == key_ ? "" : fmt::format(" (given as {})", in_quotes(key_of(id)));
  diagnostics.report(unknown_, id.span(),
                     fmt::format("no {} has {} {}{}", noun_, key_, id.integer(), column), choices_);
  return kNone;
}

void IdIndex::report_unused(const Source& stage, Diagnostics& diagnostics) const {
  if (!uses_known) return;
  for (const Node* id : unused_) {
    if (id == nullptr) continue;
    diagnostics.report(
        code::kUnusedRow, id->span(), fmt::format("nothing uses {} {}", noun_, id->integer()),
        id->span().source == &stage
            ? ""
            : fmt::format(R"(if stages share this table, give {} "allow": ["unused-row"])",
                          stage.name()));
  }
}

std::string first_given_at(Span first, Span second) {
  const std::int64_t line = first.source->position(first.begin).line;
  return first.source == second.source
             ? fmt::format("the other is on line {}", line)
             : fmt::format("the other is at {}:{}", first.source->name(), line);
}

}  // namespace sortie::stage
