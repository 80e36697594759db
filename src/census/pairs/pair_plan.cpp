// Chooses how to take the census of pairs, from the table `pair_table`. docs/variance.md describes each row.
#include "census/pairs/pair_plan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "board/methods.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares {
namespace {

/// The slow twin of every other method lists each cell's attackers, and counts the union for each pair. It
/// takes N^3 / 64 steps.
Histogram count_every_union(const CensusJob& job, const Context& context) {
  const AttackTable table(job.board, job.moves, job.model.own_cell(), context);
  const auto cells = static_cast<std::size_t>(table.grid().size());
  const std::size_t words = (cells + 63) / 64;
  std::vector<std::vector<std::uint64_t>> attackers;
  for (const std::int64_t cell : table.grid().cells()) {
    context.throw_if_stopped();
    auto& bits = attackers.emplace_back(words);
    for (const std::int64_t other : table.attackers_of(cell)) bits[other / 64] |= 1ULL << (other % 64);
  }
  std::vector<std::uint64_t> weights(cells + 1);
  for (const auto& first : attackers) {
    context.throw_if_stopped();
    for (const auto& second : attackers) {
      std::size_t size = 0;
      for (std::size_t word = 0; word < words; ++word) size += std::popcount(first[word] | second[word]);
      ++weights[size];
    }
  }
  return Histogram::from_dense(0, weights);
}

std::optional<pairs::PairPlan> plan_every_union(const CensusJob& job) {
  const double cells = approximate(box_cell_count(job.board));
  const Cost cost{cells * cells * (10 + cells / 64 * 3) * seconds_per::word_operation,
                  cells * (cells / 8 + 64)};
  return pairs::PairPlan{{.cost = AttackTable::cost(job.board, job.moves) + cost,
                          .run = std::bind_front(count_every_union, job)}};
}

constexpr Features any_steps = support::steps | support::any_orientation;
constexpr Features wrapped_board = Feature::torus | Feature::cylinder;

constexpr auto pair_table = std::to_array<Method<std::optional<pairs::PairPlan>(const CensusJob&)>>({
    {"definition", support::any_piece | support::any_board, plan_every_union},
    {"differing-axes", Feature::riders | Feature::planes | Feature::flats | support::whole_board,
     pairs::plan_differing_axes},
    {"near-pairs", support::short_steps | support::any_orientation | Feature::box | wrapped_board,
     pairs::plan_near_pairs},
    {"crossings", any_steps | Feature::box, pairs::plan_crossings},
    {"trapezoids", any_steps | Feature::box, pairs::plan_trapezoids},
    {"cosets", any_steps | Feature::planes | Feature::torus, pairs::plan_cosets},
    {"box-sums", support::any_piece | Feature::box, pairs::plan_box_sums},
    {"autocorrelation", support::symmetric_pieces | Feature::torus, pairs::plan_autocorrelation},
    {"layers", support::any_piece | wrapped_board, pairs::plan_layers},
    {"two-moves", support::any_piece | support::any_board, pairs::plan_two_moves},
});

}  // namespace

std::span<const std::string_view> pair_methods() {
  static const std::vector<std::string_view> names = method_names(pair_table);
  return names;
}

CensusPlan plan_pair_census(const Problem& problem, const Context& context) {
  Problem turned = problem;
  // Only a piece with the symmetries of the cube lets the axes be reordered, and only whole boards gain.
  if (!problem.moves.features().has(Feature::oriented_moves) && problem.board.holes().empty())
    turned.board = with_ascending_sides(problem.board);
  const CensusJob job(std::move(turned), context);
  const pairs::PairPlan plan =
      choose_method(pair_table, job.attack_features(), "the census of pairs", context, job);

  const HistogramBounds cells = job.model_bounds();
  HistogramBounds bounds{cells.least, std::min(problem.board.cell_count(), 2 * cells.most)};
  bounds.entries = approximate(bounds.most - bounds.least + 1);
  if (plan.entries) bounds.entries = std::min(bounds.entries, *plan.entries);
  return {{plan.method, plan.cost, plan.run}, std::move(bounds)};
}

}  // namespace safesquares
