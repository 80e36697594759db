#include "placements/search/bounds.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <utility>

#include "base/integers.hpp"
#include "base/matching.hpp"
#include "census/census_plan.hpp"

namespace safesquares {
namespace {

/// A cell whose strongest attacker attacks g cells takes up at least 1/g of a piece. Where all pieces are
/// equally strong, this is the sphere-covering bound.
Integer bound_by_shares(const AttackGraph& graph, const Context& context) {
  const SetLoops loops(graph.words);
  std::vector<std::pair<std::size_t, Orbit>> by_strength;
  by_strength.reserve(graph.orbits.size());
  for (const Orbit& orbit : graph.orbits)
    by_strength.emplace_back(loops.count(graph.row(orbit.begin)), orbit);
  std::ranges::sort(by_strength, std::greater(), [](const auto& entry) { return entry.first; });
  Bits unpriced = bit_range(0, graph.size(), graph.size());
  Rational shares = 0;
  for (const auto& [strength, orbit] : by_strength) {
    context.throw_if_stopped();
    const std::size_t before = loops.count(unpriced.data());
    for (std::size_t vertex = orbit.begin; vertex < orbit.end; ++vertex)
      loops.subtract(unpriced.data(), unpriced.data(), graph.row(vertex));
    if (strength > 0) shares += fraction(before - loops.count(unpriced.data()), strength);
  }
  return ceil_of(shares);
}

/// Cells with no attacker in common need a piece each.
std::size_t bound_by_packing(const AttackGraph& graph) {
  const SetLoops loops(graph.words);
  Bits taken(graph.words);
  std::size_t packed = 0;
  for (const std::size_t cell : graph.vertices_by_cell()) {
    if (std::transform_reduce(taken.begin(), taken.end(), graph.column(cell), Word{0}, std::bit_or(),
                              std::bit_and()) != 0)
      continue;
    loops.unite(taken.data(), taken.data(), graph.column(cell));
    ++packed;
  }
  return packed;
}

/// A placement that dominates with its own cells ignored also dominates without, so these hold in both
/// models.
Integer bound_by_theorem(const Problem& problem) {
  const auto parts = as_line_piece(problem.moves);
  const Board& board = problem.board;
  if (!parts || !(Feature::riders | support::whole_board).includes(problem.features())) return 0;
  const Integer n = std::ranges::min(board.sides());
  const int k = board.dimension();
  if (!parts->bishop) {
    // Rodemich (1970): n^(k-1) / (k-1) rooks. A box needs as many as a cube that it contains.
    return (power(n, static_cast<std::uint64_t>(k - 1)) + k - 2) / (k - 1);
  }
  if (k > 2 || !board.is_cube() || !problem.features().has(Feature::box)) return 0;
  // Spencer: (n-1)/2 queens. Cockayne, Gamble and Shepherd (1986): n bishops.
  return parts->rook ? Integer(n / 2) : n;
}

/// Bounds on the attackers of a cell, which hold for the cells that a piece attacks too.
HistogramBounds attacker_range(const Problem& problem) {
  constexpr double quick_seconds = 0.05;
  // A census counts only attackers, so attack must be mutual. And a predicate may be slow, and must not be
  // called once its job has been stopped.
  constexpr Features supported =
      support::steps | Feature::planes | Feature::flats | Feature::oriented_moves | support::any_board;
  if (!supported.includes(problem.features()))
    return {attacks_own_cell(problem.model.own_cell()) ? 1 : 0, problem.board.cell_count()};
  // The job's own context may have been stopped.
  const Context context;
  const CensusPlan census = plan_census(problem, context);
  const bool quick = census.cost.seconds < quick_seconds && affordable(census.cost, context);
  return quick ? bounds_of(census.run(context)) : census.bounds;
}

/// If each cell has a attackers or more, some piece attacks a share a/N of the cells that are left. So after
/// N ln(a) / a pieces at most N/a cells are left, and take a piece each.
Integer greedy_cover_bound(const Integer& cells, const Integer& a) {
  // The factor 7/10 is just above ln 2.
  return std::min<Integer>(cells, ceil_of(fraction(7 * cells * bit_length(a), 10 * a)) + cells / a);
}

}  // namespace

void add_plain_bounds(const SearchTask& task, SearchOutcome& outcome) {
  if (task.goal != SearchGoal::safest && task.pieces != PieceCount::optimum) return;
  const Problem& problem = task.problem;
  const Integer& cells = problem.board.cell_count();
  const HistogramBounds attackers = attacker_range(problem);
  const Integer fewest_to_cover = ceil_of(fraction(cells, std::max<Integer>(attackers.most, 1)));
  // Where there is a placement, its value stays the bound on its side.
  const auto narrow = [&](const Integer& lower, const std::optional<Integer>& upper, bool maximises) {
    if (!outcome.lower || !maximises || !outcome.witness)
      outcome.lower = std::max(outcome.lower.value_or(lower), lower);
    if (upper && (!outcome.upper || maximises || !outcome.witness))
      outcome.upper = std::min(outcome.upper.value_or(*upper), *upper);
  };
  switch (task.goal) {
    case SearchGoal::safest: {
      Integer unsafe = problem.p == 0 ? 0 : attackers.least;
      if (attacks_own_cell(problem.model.own_cell())) unsafe = std::max(unsafe, problem.p);
      return narrow(std::max<Integer>(cells - problem.p * attackers.most, 0), cells - unsafe, true);
    }
    case SearchGoal::dominating:
      // If a cell may have no attacker, there may be no optimum to bound from above.
      return narrow(
          std::max(fewest_to_cover, bound_by_theorem(problem)),
          attackers.least > 0 ? std::optional(greedy_cover_bound(cells, attackers.least)) : std::nullopt,
          false);
    case SearchGoal::peaceful: {
      // A peaceful placement to which no piece can be added dominates. And each piece attacks at least
      // least - 1 empty cells, none of which has more than most - 1 attackers.
      const Integer both = attackers.least + attackers.most - 2;
      return narrow(fewest_to_cover, both > 0 ? Integer(cells * (attackers.most - 1) / both) : cells, true);
    }
  }
}

std::size_t domination_bound(const AttackGraph& graph, const Problem& problem, const Context& context) {
  return std::max(bound_by_packing(graph), static_cast<std::size_t>(std::max(bound_by_shares(graph, context),
                                                                             bound_by_theorem(problem))));
}

std::size_t safe_cells_bound(const AttackGraph& graph, const Problem& problem) {
  // The pieces cannot all be weaker than the p-th weakest.
  std::vector<std::size_t> strengths;
  for (const Orbit& orbit : graph.orbits)
    strengths.insert(strengths.end(), orbit.size(), SetLoops(graph.words).count(graph.row(orbit.begin)));
  std::ranges::sort(strengths);
  const auto p = static_cast<std::size_t>(problem.p);
  return graph.size() - std::max(strengths[p - 1], attacks_own_cell(problem.model.own_cell()) ? p : 0);
}

std::optional<Vertices> max_peaceful_by_matching(const AttackGraph& graph, const Context& context) {
  // The list of a denser graph's edges would take far more memory than its matrix.
  constexpr std::size_t max_edges = std::size_t{1} << 21U;
  std::vector<MatchingEdge> edges;
  std::vector<bool> is_coloured(graph.size());
  std::vector<bool> is_first(graph.size());
  for (std::size_t start = 0; start < graph.size(); ++start) {
    if (is_coloured[start]) continue;
    is_coloured[start] = is_first[start] = true;
    for (Vertices stack{start}; !stack.empty();) {
      context.throw_if_stopped();
      const std::size_t vertex = stack.back();
      stack.pop_back();
      const bool alternates = SetLoops(graph.words).all_members(graph.row(vertex), [&](std::size_t other) {
        if (!is_coloured[other]) {
          is_coloured[other] = true;
          is_first[other] = !is_first[vertex];
          stack.push_back(other);
        }
        if (vertex < other) edges.push_back({static_cast<int>(vertex), static_cast<int>(other)});
        return other == vertex || is_first[other] != is_first[vertex];
      });
      if (!alternates || edges.size() >= max_edges) return std::nullopt;
    }
  }
  const std::vector<bool> has_piece = largest_independent_set(is_first, edges, context);
  Vertices pieces;
  for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
    if (has_piece[vertex]) pieces.push_back(vertex);
  }
  return pieces;
}

Vertices greedy_cover(const AttackGraph& graph, const Context& context) {
  const SetLoops loops(graph.words);
  Bits safe = bit_range(0, graph.size(), graph.size());
  Vertices cover;
  for (const std::size_t cell : graph.vertices_by_cell()) {
    if (!has_bit(safe.data(), cell)) continue;
    context.throw_if_stopped();
    std::pair<std::size_t, std::size_t> gain_and_attacker;
    with_best_popcount([&] {
      loops.each_member(graph.column(cell), [&](std::size_t vertex) {
        gain_and_attacker =
            std::max(gain_and_attacker, {loops.count_common(safe.data(), graph.row(vertex)), vertex});
      });
    });
    if (gain_and_attacker.first == 0) return {};
    cover.push_back(gain_and_attacker.second);
    loops.subtract(safe.data(), safe.data(), graph.row(cover.back()));
  }
  return cover;
}

Vertices greedy_peaceful(const AttackGraph& graph) {
  Bits attacked(graph.words);
  Vertices pieces;
  for (const std::size_t vertex : graph.vertices_by_cell()) {
    if (has_bit(attacked.data(), vertex)) continue;
    pieces.push_back(vertex);
    SetLoops(graph.words).unite(attacked.data(), attacked.data(), graph.row(vertex));
  }
  return pieces;
}

}  // namespace safesquares
