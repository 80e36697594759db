// Local search for a small cover, with weights on the cells (after Gao, Yao, Weise and Li, 2015). The
// placement is kept smaller than the best cover known. Each step covers a random safe cell and takes away the
// pieces that are missed least; cells that stay safe grow heavier, which drives the search out of local
// optima.
#include <algorithm>
#include <limits>

#include "placements/search/orbit_search.hpp"

namespace safesquares {
namespace {

class WeightedCover {
 public:
  explicit WeightedCover(const OrbitGraph& graph) : graph_(&graph), orbits_(graph.size()) {
    for (std::size_t orbit = 0; orbit < graph.size(); ++orbit) {
      orbits_[orbit].per_piece = 1 / static_cast<double>(graph.members[orbit].size());
      mark_safe(orbit);
    }
  }

  const Vertices& chosen() const { return chosen_; }
  std::size_t pieces() const { return pieces_; }
  bool covers() const { return safe_.empty(); }
  double ticks() const { return static_cast<double>(ticks_); }

  void add(std::size_t orbit) {
    chosen_.push_back(orbit);
    pieces_ += graph_->members[orbit].size();
    orbits_[orbit].moved_at = step_;
    const std::int64_t gain = orbits_[orbit].score;
    for (const std::size_t target : neighbours(orbit)) {
      State& state = orbits_[target];
      if (state.attackers == 0) mark_attacked(target);
      if (state.attackers == 1) orbits_[state.attacker_sum].score -= state.weight;
      ++state.attackers;
      state.attacker_sum += orbit;
    }
    orbits_[orbit].score = gain;
  }

  /// Covers a random safe cell with its best attacker, but not with one that has just been taken away.
  void cover_one(RandomStream& random) {
    const std::int64_t recent = ++step_ - 1 - static_cast<std::int64_t>(random.below(3));
    const auto& attackers = neighbours(safe_[random.below(safe_.size())]);
    const auto rank = [&](std::size_t orbit) {
      return orbits_[orbit].moved_at >= recent ? 0 : orbits_[orbit].score_per_piece();
    };
    add(*std::ranges::max_element(attackers, [&](std::size_t left, std::size_t right) {
      return rank(left) != rank(right) ? rank(left) < rank(right)
                                       : orbits_[left].moved_at > orbits_[right].moved_at;
    }));
  }

  /// Takes away the orbit that is missed least, the oldest among equals, and the newest only if it is alone.
  void remove_one() {
    std::size_t best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index + 1 < chosen_.size(); ++index) {
      const double loss = orbits_[chosen_[index]].score_per_piece();
      if (loss >= least) continue;
      least = loss;
      best = index;
    }
    ticks_ += 5 * chosen_.size();
    const std::size_t orbit = chosen_[best];
    chosen_.erase(chosen_.begin() + static_cast<std::ptrdiff_t>(best));
    pieces_ -= graph_->members[orbit].size();
    orbits_[orbit].moved_at = step_;
    orbits_[orbit].score = 0;
    for (const std::size_t target : neighbours(orbit)) {
      State& state = orbits_[target];
      --state.attackers;
      state.attacker_sum -= orbit;
      if (state.attackers == 0) mark_safe(target);
      if (state.attackers == 1) orbits_[state.attacker_sum].score += state.weight;
    }
  }

  void raise_weights() {
    for (const std::size_t target : safe_) {
      ++orbits_[target].weight;
      add_to_attackers(target, 1);
    }
  }

 private:
  struct State {
    /// The weight that a chosen orbit alone covers, or that another would newly cover.
    std::int64_t score = 0;
    double per_piece = 1;
    std::int64_t moved_at = -10;
    std::int64_t weight = 1;
    std::size_t attackers = 0;
    /// Names the attacker, when there is just one.
    std::size_t attacker_sum = 0;
    std::size_t index_in_safe = 0;

    double score_per_piece() const { return static_cast<double>(score) * per_piece; }
  };

  const std::vector<std::uint16_t>& neighbours(std::size_t orbit) {
    ticks_ += 30 + 3 * graph_->neighbours[orbit].size();
    return graph_->neighbours[orbit];
  }
  void add_to_attackers(std::size_t target, std::int64_t weight) {
    for (const std::size_t attacker : neighbours(target)) orbits_[attacker].score += weight;
  }
  void mark_safe(std::size_t target) {
    orbits_[target].index_in_safe = safe_.size();
    safe_.push_back(target);
    add_to_attackers(target, orbits_[target].weight);
  }
  void mark_attacked(std::size_t target) {
    const std::size_t index = orbits_[target].index_in_safe;
    safe_[index] = safe_.back();
    orbits_[safe_[index]].index_in_safe = index;
    safe_.pop_back();
    add_to_attackers(target, -orbits_[target].weight);
  }

  const OrbitGraph* graph_;
  std::vector<State> orbits_;
  /// Oldest first.
  Vertices chosen_;
  Vertices safe_;
  std::size_t pieces_ = 0;
  std::int64_t step_ = 0;
  std::uint64_t ticks_ = 0;
};

}  // namespace

Vertices search_orbit_cover(const OrbitGraph& graph, const Vertices& start, LocalEffort effort,
                            RandomStream& random, const Context& context) {
  WeightedCover cover(graph);
  for (const std::size_t orbit : start) cover.add(orbit);
  Vertices best;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  while (cover.ticks() < effort.ticks && fewest > effort.enough && !context.stop_requested()) {
    if (cover.covers()) {
      best = cover.chosen();
      fewest = cover.pieces();
    } else {
      cover.cover_one(random);
    }
    while (cover.pieces() >= fewest) cover.remove_one();
    if (!best.empty()) cover.raise_weights();
  }
  return best;
}

}  // namespace safesquares
