#include "runtime/scene/plan.hpp"

#include <algorithm>
#include <numeric>

namespace sortie::scene {
namespace {

void append_rows(std::vector<Row>& rows, Row first, Row end) {
  rows.resize(rows.size() + (end - first));
  std::iota(rows.end() - (end - first), rows.end(), first);
}

}  // namespace

Row Plan::rows() const { return used_ == 0 ? 0 : chunks().back().first + chunks().back().rows; }

void Plan::note_changed(Row row) {
  if (row >= rows()) return;  // It is new, and will be laid out anyway.
  const auto ends_before = [&](const Chunk& chunk) { return chunk.first + chunk.rows <= row; };
  const std::span<Chunk> all = chunks();
  std::partition_point(all.begin(), all.end(), ends_before)->is_stale = has_changed_ = true;
}

void Plan::note_gaps(const State& state) {
  std::size_t kept = 0;
  Row next = 0;
  for (Chunk& chunk : chunks()) {
    Row live = 0;
    for (Row row = chunk.first; row < chunk.first + chunk.rows; ++row) {
      live += state.row_of[state.agent[row]] == row ? 1 : 0;
    }
    if (kept > 0 && chunks_[kept - 1].rows + live <= kChunkRows) {
      chunks_[kept - 1].rows += live;
      chunks_[kept - 1].is_stale |= live > 0;
    } else if (live > 0) {
      chunk.is_stale |= live != chunk.rows;
      chunk.first = next;
      chunk.rows = live;
      if (&chunk != &chunks_[kept]) std::swap(chunk, chunks_[kept]);
      ++kept;
    }
    next += live;
  }
  used_ = kept;
  has_changed_ = true;
}

void Plan::add_rows(Row end) {
  for (Row next = rows(); next < end; next = rows()) {
    if (used_ == 0 || chunks_[used_ - 1].rows == kChunkRows) {
      if (used_ == chunks_.size()) chunks_.emplace_back();
      chunks_[used_].first = next;
      chunks_[used_++].rows = 0;
    }
    Chunk& last = chunks_[used_ - 1];
    last.rows = std::min(kChunkRows, end - last.first);
    last.is_stale = has_changed_ = true;
  }
}

void Plan::update(const Model& model, const State& state) {
  add_rows(state.rows());
  if (!std::exchange(has_changed_, false)) return;
  std::uint32_t targets = 0;
  for (Chunk& chunk : chunks()) {
    const auto came_or_went = [&](const std::pair<AgentId, bool>& named) {
      return (state.find(named.first) != kNone) != named.second;
    };
    if (chunk.is_stale || std::any_of(chunk.named.begin(), chunk.named.end(), came_or_went)) {
      lay_out_chunk(model, state, chunk, entries_);
      ++chunks_laid_out;
    }
    chunk.first_target = targets;
    targets += static_cast<std::uint32_t>(chunk.targets.size());
  }
  gather_queries();
  order_followers(state);
}

void Plan::gather_queries() {
  for (NeighbourQuery& query : queries) {
    [](auto&... lists) { (lists.clear(), ...); }(query.members, query.askers, query.radii,
                                                 query.is_member);
  }
  for (Chunk& chunk : chunks()) {
    for (NeighbourRequest& request : chunk.requests) {
      const FixedPoint fixed_point = FixedPoint::for_radius(request.radius);
      // Wide radii all have one scale, but must not all search as far as the widest.
      const std::tuple key(request.group, fixed_point.reach,
                           fixed_point.is_narrow() ? 0 : request.radius);
      request.query = query_of_.try_emplace(key, queries.size()).first->second;
      if (request.query == queries.size()) queries.push_back({.fixed_point = fixed_point});
      NeighbourQuery& query = queries[request.query];
      const bool is_first = query.askers.empty();
      query.has_one_radius = is_first || (query.has_one_radius && query.radius == request.radius);
      query.radius = is_first ? request.radius : std::max(query.radius, request.radius);
      request.first_asker = static_cast<std::uint32_t>(query.askers.size());
      append_rows(query.askers, chunk.first + request.first, chunk.first + request.end);
      query.radii.resize(query.askers.size(), request.radius);
      query.is_member.resize(query.askers.size(), request.is_member ? 1 : 0);
    }
  }
  if (queries.empty()) return;
  for (const Chunk& chunk : chunks()) {
    for (const Batch& batch : chunk.batches) {
      const auto join = [&](std::uint32_t group) {
        auto at = query_of_.lower_bound({group, 0, 0});
        for (; at != query_of_.end() && std::get<0>(at->first) == group; ++at) {
          append_rows(queries[at->second].members, chunk.first + batch.first,
                      chunk.first + batch.end);
        }
      };
      if (!batch.def->is_hosted) join(kNone);
      for (const std::uint32_t group : batch.def->groups) join(group);
    }
  }
  for (NeighbourQuery& query : queries) query.askers_are_members = query.askers == query.members;
}

/// A depth-first walk towards the leaders. A file cannot hold a cycle of them, but a host's values
/// can close one; the walk then cuts it where it comes round.
void Plan::order_followers(const State& state) {
  followers.clear();
  unordered_.clear();
  for (const Chunk& chunk : chunks()) {
    for (Follower follower : chunk.followers) {
      follower.row += chunk.first;
      follower.leader = state.find(follower.leader);
      unordered_.push_back(follower);
    }
  }
  if (unordered_.empty()) return;
  const auto by_row = [](const Follower& a, const Follower& b) {
    return std::pair(a.row, a.bit) < std::pair(b.row, b.bit);
  };
  if (!std::is_sorted(unordered_.begin(), unordered_.end(), by_row)) {
    std::sort(unordered_.begin(), unordered_.end(), by_row);
  }
  std::vector<std::uint32_t>& next = next_follower_;  // A row's first entry, until it is entered.
  next.assign(state.rows(), kNone);
  for (auto i = static_cast<std::uint32_t>(unordered_.size()); i-- > 0;)
    next[unordered_[i].row] = i;
  const auto enter = [&](Row row) {
    if (next[row] == kNone) return false;
    path_.push_back(std::exchange(next[row], kNone));
    return true;
  };
  for (const Follower& start : unordered_) {
    for (enter(start.row); !path_.empty();) {
      const Follower& follower = unordered_[path_.back()];
      if (enter(follower.leader)) continue;
      followers.push_back(follower);
      if (++path_.back() == unordered_.size() || unordered_[path_.back()].row != follower.row) {
        path_.pop_back();
      }
    }
  }
}

}  // namespace sortie::scene
