// Tabu search for a large peaceful placement. Each step puts pieces on the orbit that gains most, and takes
// away those that it attacks, which may not come back for a few steps.
#include <limits>

#include "placements/search/orbit_search.hpp"

namespace safesquares {
namespace {

class PeacefulOrbits {
 public:
  explicit PeacefulOrbits(const OrbitGraph& graph)
      : graph_(&graph), gains_(graph.size()), barred_until_(graph.size()), chosen_(words_for(graph.size())) {
    for (std::size_t orbit = 0; orbit < graph.size(); ++orbit) {
      gains_[orbit] = weight(orbit);
      if (!graph.peaceful[orbit]) barred_until_[orbit] = for_ever;
    }
  }

  Vertices chosen() const { return members_of(chosen_); }
  std::size_t pieces() const { return static_cast<std::size_t>(pieces_); }
  double ticks() const { return static_cast<double>(ticks_); }

  void add(std::size_t orbit, RandomStream& random) {
    for (const std::size_t other : graph_->neighbours[orbit]) {
      if (!has_bit(chosen_.data(), other)) continue;
      clear_bit(chosen_.data(), other);
      change_pieces(other, -weight(other));
      barred_until_[other] = step_ + 2 + random.below(10);
    }
    set_bit(chosen_.data(), orbit);
    change_pieces(orbit, weight(orbit));
    barred_until_[orbit] = for_ever;
  }

  void step(RandomStream& random) {
    ++step_;
    ticks_ += 50 + 4 * gains_.size();
    // A rare step at random leaves a plateau that has been searched out.
    const bool at_random = random.below(200) == 0;
    std::int64_t highest = std::numeric_limits<std::int64_t>::min();
    ties_.clear();
    for (std::size_t orbit = 0; orbit < gains_.size(); ++orbit) {
      const std::int64_t gain = at_random ? 0 : gains_[orbit];
      if (gain < highest || barred_until_[orbit] > step_) continue;
      if (gain > highest) ties_.clear();
      highest = gain;
      ties_.push_back(orbit);
    }
    if (!ties_.empty()) add(ties_[random.below(ties_.size())], random);
  }

 private:
  static constexpr std::uint64_t for_ever = std::numeric_limits<std::uint64_t>::max();

  std::int64_t weight(std::size_t orbit) const { return std::ssize(graph_->members[orbit]); }
  void change_pieces(std::size_t orbit, std::int64_t change) {
    pieces_ += change;
    ticks_ += 5 * graph_->neighbours[orbit].size();
    for (const std::size_t other : graph_->neighbours[orbit]) gains_[other] -= change;
  }

  const OrbitGraph* graph_;
  /// An orbit's cells, less the pieces that it would take away.
  std::vector<std::int64_t> gains_;
  std::vector<std::uint64_t> barred_until_;
  Bits chosen_;
  Vertices ties_;
  std::int64_t pieces_ = 0;
  std::uint64_t step_ = 0;
  std::uint64_t ticks_ = 0;
};

}  // namespace

Vertices search_peaceful_orbits(const OrbitGraph& graph, const Vertices& start, LocalEffort effort,
                                RandomStream& random, const Context& context) {
  PeacefulOrbits placement(graph);
  for (const std::size_t orbit : start) placement.add(orbit, random);
  Vertices best = start;
  std::size_t most = placement.pieces();
  while (placement.ticks() < effort.ticks && most < effort.enough && !context.stop_requested()) {
    placement.step(random);
    if (placement.pieces() <= most) continue;
    most = placement.pieces();
    best = placement.chosen();
  }
  return best;
}

}  // namespace safesquares
