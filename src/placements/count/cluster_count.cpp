// A few peaceful pieces, by the cluster expansion. Let I_T(x) count the peaceful placements within a set T of
// cells. Its logarithm adds up over parts that do not attack each other, so
//
//     log I_board  =  sum over connected sets S of  sum over T in S of (-1)^|S - T| log I_T,
//
// and the term of S starts at x^|S|. The clusters of up to p cells thus give the count for p pieces, and the
// term of each depends only on its graph. Three pieces need the attacking pairs, paths and triangles.
#include <algorithm>
#include <array>
#include <bit>

#include "base/integers.hpp"
#include "placements/count/clusters.hpp"
#include "placements/count/fixed_placements.hpp"
#include "placements/count/methods.hpp"

namespace safesquares {
namespace {

/// For a graph of up to 8 cells, no term reaches 2^40.
using SmallSeries = std::array<std::int64_t, most_cluster_cells + 1>;

/// The cluster's term, with x d/dx applied, which makes it whole.
SmallSeries cluster_term(const ClusterGraph& graph, std::size_t p) {
  const auto& [size, edges] = graph;
  std::vector<SmallSeries> peaceful(std::size_t{1} << size, SmallSeries{1});
  SmallSeries term{};
  for (std::uint32_t set = 1; set < peaceful.size(); ++set) {
    const auto last = static_cast<std::uint32_t>(31 - std::countl_zero(set));
    const std::uint32_t without = set ^ 1U << last;
    const std::uint32_t unattacked = without & ~(edges >> last * (last - 1) / 2);
    const bool adds = (size - static_cast<std::size_t>(std::popcount(set))) % 2 == 0;
    SmallSeries logarithm{};
    for (std::size_t m = 1; m <= p; ++m) {
      peaceful[set][m] = peaceful[without][m] + peaceful[unattacked][m - 1];
      logarithm[m] = static_cast<std::int64_t>(m) * peaceful[set][m];
      for (std::size_t j = 1; j < m; ++j) logarithm[m] -= logarithm[j] * peaceful[set][m - j];
      term[m] += adds ? logarithm[m] : -logarithm[m];
    }
  }
  return term;
}

Integer count_by_clusters(const Problem& problem, const Context& context) {
  const auto p = static_cast<std::size_t>(problem.p);
  const Integer& cells = problem.board.cell_count();
  std::map<ClusterGraph, Integer> clusters = tally_clusters(problem, context);
  clusters[{1, 0}] = problem.board.is_torus() ? Integer(1) : cells;
  std::vector<std::vector<Integer>> by_size(p + 1, std::vector<Integer>(p + 1));
  for (const auto& [graph, count] : clusters) {
    context.throw_if_stopped();
    const SmallSeries term = cluster_term(graph, p);
    for (std::size_t m = graph.first; m <= p; ++m) by_size[graph.first][m] += count * term[m];
  }
  std::vector<Integer> logarithm(p + 1);
  std::vector<Integer> placements{1};
  for (std::size_t m = 1; m <= p; ++m) {
    for (std::size_t size = 1; size <= m; ++size)
      logarithm[m] += problem.board.is_torus() ? Integer(by_size[size][m] * cells / size) : by_size[size][m];
    Integer sum = 0;
    for (std::size_t j = 1; j <= m; ++j) sum += logarithm[j] * placements[m - j];
    if (sum % m != 0) throw InternalError("the cluster expansion gives no whole number");
    placements.emplace_back(sum / m);
  }
  return placements.back();
}

}  // namespace

CountPlan plan_cluster_count(const SearchTask& task, const Context& context) {
  const Problem& problem = task.problem;
  if (!asks_for_few_peaceful(task, 2, most_cluster_cells) ||
      (task.wants.classes && problem.board.dimension() > most_burnside_dimension)) {
    return std::nullopt;
  }
  const double displacements = estimate_displacements(problem, context);
  std::optional<Cost> cost = cluster_tally_cost(problem, displacements, context);
  if (!cost) return std::nullopt;
  std::vector<SymmetryClass> symmetries;
  if (task.wants.classes) symmetries = Group(problem.board).classes();
  for (std::size_t index = 1; index < symmetries.size(); ++index) {
    const Cost fixed = Attacks::cost(problem.board, problem.moves, displacements) +
                       fixed_peaceful_cost(problem, symmetries[index].member, displacements);
    cost = Cost{cost->seconds + fixed.seconds, std::max(cost->bytes, fixed.bytes)};
  }
  return Plan<SearchOutcome>{
      "clusters", *cost, [problem, symmetries](const Context& running) {
        SearchOutcome outcome;
        outcome.placements = count_by_clusters(problem, running);
        if (symmetries.empty()) return outcome;
        const Attacks attacks(problem.board, problem.moves, running);
        outcome.classes = count_classes(symmetries, *outcome.placements, [&](std::size_t index) {
          return count_fixed_peaceful(problem, attacks, symmetries[index].member, running);
        });
        return outcome;
      }};
}

}  // namespace safesquares
