// Local searches on a graph of orbits, for small dominating placements and for large peaceful ones.
#include <algorithm>
#include <limits>
#include <optional>

#include "placements/search/local_search.hpp"

namespace safesquares {
namespace {

/// A placement that a group maps onto itself is a union of orbits. So a search among those runs on this
/// smaller graph, whose vertices have weights.
struct OrbitGraph {
  /// The vertices of the attack graph in each orbit.
  std::vector<Vertices> members;
  /// The orbit of each vertex.
  std::vector<std::uint16_t> orbit_of;
  /// The orbits that each attacks, which may include itself.
  std::vector<std::vector<std::uint16_t>> neighbours;
  /// The orbits that attack each. They are not stored where attack is mutual.
  std::vector<std::vector<std::uint16_t>> attackers;
  /// Whether no two cells of the orbit attack each other.
  std::vector<bool> peaceful;

  std::size_t size() const { return members.size(); }
};

/// Looks for a small cover, with weights on the cells (after Gao, Yao, Weise and Li, 2015). The placement is
/// kept smaller than the best cover known. Each step covers a random safe cell and takes away the pieces that
/// are missed least; cells that stay safe grow heavier, which drives the search out of local optima.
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
    for (const std::size_t target : with_ticks(graph_->neighbours[orbit])) {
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
    const auto& attackers = attackers_of(safe_[random.below(safe_.size())]);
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
    for (const std::size_t target : with_ticks(graph_->neighbours[orbit])) {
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
    /// The sum names the attacker, when there is just one.
    std::size_t attacker_sum = 0;
    std::size_t index_in_safe = 0;

    double score_per_piece() const { return static_cast<double>(score) * per_piece; }
  };

  const std::vector<std::uint16_t>& with_ticks(const std::vector<std::uint16_t>& orbits) {
    ticks_ += 30 + 3 * orbits.size();
    return orbits;
  }
  const std::vector<std::uint16_t>& attackers_of(std::size_t orbit) {
    return with_ticks((graph_->attackers.empty() ? graph_->neighbours : graph_->attackers)[orbit]);
  }
  void add_to_attackers(std::size_t target, std::int64_t weight) {
    for (const std::size_t attacker : attackers_of(target)) orbits_[attacker].score += weight;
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
  /// The oldest comes first.
  Vertices chosen_;
  Vertices safe_;
  std::size_t pieces_ = 0;
  std::int64_t step_ = 0;
  std::uint64_t ticks_ = 0;
};

/// A tabu search. Each step puts pieces on the orbit that gains most, and takes away those that it attacks,
/// which may not come back for a few steps.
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

std::optional<OrbitGraph> orbit_graph(const AttackGraph& graph, const std::vector<std::size_t>& leaders) {
  OrbitGraph orbits;
  const Vertices vertices = graph.vertices_by_cell();
  std::vector<std::uint16_t>& orbit_of = orbits.orbit_of;
  orbit_of.resize(graph.size());
  for (std::size_t cell = 0; cell < graph.size(); ++cell) {
    if (leaders[cell] == cell) {
      orbit_of[vertices[cell]] = static_cast<std::uint16_t>(orbits.size());
      orbits.members.emplace_back();
    }
    orbit_of[vertices[cell]] = orbit_of[vertices[leaders[cell]]];
    orbits.members[orbit_of[vertices[cell]]].push_back(vertices[cell]);
  }
  orbits.neighbours.resize(orbits.size());
  orbits.peaceful.assign(orbits.size(), true);
  Vertices last_listed_by(orbits.size(), orbits.size());
  std::size_t edges = 0;
  for (std::size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    // The group keeps attacks, so one member speaks for all.
    const std::size_t member = orbits.members[orbit].front();
    SetLoops(graph.words).each_member(graph.row(member), [&](std::size_t vertex) {
      const std::uint16_t other = orbit_of[vertex];
      if (other == orbit && vertex != member) orbits.peaceful[orbit] = false;
      if (last_listed_by[other] != orbit) orbits.neighbours[orbit].push_back(other);
      last_listed_by[other] = orbit;
    });
    edges += orbits.neighbours[orbit].size();
    if (edges > max_orbit_edges) return std::nullopt;
  }
  if (!graph.columns.empty()) orbits.attackers = transposed(orbits.neighbours, orbits.size());
  return orbits;
}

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

}  // namespace

Vertices search_orbits(bool dominating, const AttackGraph& graph, const std::vector<std::size_t>& leaders,
                       const Vertices& start, LocalEffort effort, RandomStream& random,
                       const Context& context) {
  const std::optional<OrbitGraph> orbits = orbit_graph(graph, leaders);
  if (!orbits) return {};
  Vertices first(start.size());
  std::ranges::transform(start, first.begin(), [&](std::size_t vertex) { return orbits->orbit_of[vertex]; });
  const auto search = dominating ? search_orbit_cover : search_peaceful_orbits;
  Vertices found;
  for (const std::size_t orbit : search(*orbits, first, effort, random, context))
    found.insert(found.end(), orbits->members[orbit].begin(), orbits->members[orbit].end());
  return found;
}

}  // namespace safesquares
