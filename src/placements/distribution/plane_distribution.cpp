// The distribution in closed form for a piece that attacks its k axis planes: the hyper-rook, and so the
// rook in two dimensions.
//
// If the pieces occupy i_a planes across axis a, then prod (n_a - i_a) cells are safe. With W(m) placements
// on m cells, those that occupy given planes number the mixed difference of W(u_1 ... u_k) at 0, of order
// i_a in u_a. When a piece's own cell is ignored, an occupied cell that is alone in all its planes is safe
// too. Inclusion and exclusion over t such cells removes t planes from each axis, replaces W by its t-th
// difference, and brings a factor (x - 1)^t to the generating polynomial.
//
// The signed counts are the case of no safe cell with W(m) = y^m, where the differences sum in closed form.
#include <algorithm>
#include <cmath>
#include <span>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "board/grid.hpp"
#include "board/model_rules.hpp"
#include "placements/distribution/domination.hpp"
#include "placements/distribution/methods.hpp"
#include "placements/judge.hpp"

namespace safesquares {
namespace {

/// Gives W(m) and its differences.
class PlacementsOnCells {
 public:
  explicit PlacementsOnCells(const Problem& problem) : problem_(&problem) {}

  Integer difference(std::size_t order, const Integer& cells, const Context& context) {
    if (!problem_->independent()) return binomial(cells, problem_->p - order);
    const auto [entry, is_new] = known_.try_emplace({order, cells});
    if (!is_new) return entry->second;
    context.throw_if_stopped();
    if (order > 0) {
      entry->second = difference(order - 1, cells + 1, context) - difference(order - 1, cells, context);
    } else {
      entry->second = placements_on(cells, *problem_);
    }
    return entry->second;
  }

 private:
  const Problem* problem_;
  std::map<std::pair<std::size_t, Integer>, Integer> known_;
};

Integer max_lone_cells(const Problem& problem) {
  if (attacks_own_cell(problem.model.own_cell())) return 0;
  return std::min(problem.p, std::ranges::min(problem.board.sides()));
}

/// Counts the sets of so many cells that share no plane.
Integer lone_sets(const Board& board, std::size_t lone) {
  Integer lists = 1;
  for (const Integer& side : board.sides()) lists *= falling_factorial(side, lone);
  return lists / factorial(lone);
}

/// Adds the coefficient of (x - 1)^lone.
void add_plane_term(const Problem& problem, std::size_t lone, PlacementsOnCells& placements,
                    PlacementCounts& counts, const Context& context) {
  std::vector<Integer> planes;
  std::vector<Integer> extents;
  std::vector<std::vector<Integer>> choices;
  for (const Integer& side : problem.board.sides()) {
    planes.push_back(side - lone);
    extents.push_back(std::min(side, problem.p) - lone + 1);
    std::vector<Integer>& ways = choices.emplace_back(1, 1);
    while (ways.size() < extents.back())
      ways.push_back(ways.back() * (planes.back() + 1 - ways.size()) / ways.size());
  }
  const Integer sets = lone_sets(problem.board, lone);

  const Grid grid(Board::box(extents));
  Point occupied(grid.dimension());
  std::vector<Integer> values;
  do {
    context.throw_if_stopped();
    Integer cells = 1;
    for (const std::int64_t count : occupied) cells *= count;
    values.push_back(placements.difference(lone, cells, context));
  } while (grid.advance(occupied));
  take_mixed_differences(values, grid, context);

  for (Integer& ways : values) {
    context.throw_if_stopped();
    if (!ways.is_zero()) {
      Integer safe = 1;
      for (std::size_t axis = 0; axis < planes.size(); ++axis) {
        safe *= planes[axis] - occupied[axis];
        ways *= choices[axis][static_cast<std::size_t>(occupied[axis])];
      }
      counts[safe] += ways * sets;
    }
    grid.advance(occupied);
  }
}

PlacementCounts count_by_planes(const Problem& problem, const Context& context) {
  PlacementsOnCells placements(problem);
  PlacementCounts counts;
  for (auto lone = static_cast<std::size_t>(to_int64(max_lone_cells(problem))) + 1; lone-- > 0;) {
    PlacementCounts times_x_less_one;
    for (const auto& [safe, count] : counts) {
      times_x_less_one[safe] -= count;
      times_x_less_one[safe + 1] += count;
    }
    counts = std::move(times_x_less_one);
    add_plane_term(problem, lone, placements, counts, context);
  }
  return counts;
}

/// Adds `factor` times the signed counts, with the own cell unsafe, of the box that is left without `lone`
/// planes of each axis. They are y^N less the sum over u_a < n_a of y^(u_1 ... u_k) times the product of
/// -(-1)^(n_a - u_a) C(n_a, u_a).
void add_signed_planes(const Board& board, std::size_t lone, const Integer& factor, SignedSetCounts& counts,
                       const Context& context) {
  std::map<std::size_t, Integer> terms{{1, factor}};
  std::size_t cells = 1;
  for (const Integer& side : board.sides()) {
    const std::size_t planes = static_cast<std::size_t>(side) - lone;
    cells *= planes;
    std::map<std::size_t, Integer> longer;
    Integer ways = planes % 2 == 0 ? -1 : 1;
    for (std::size_t free = 0; free < planes; ++free) {
      context.throw_if_stopped();
      for (const auto& [product, term] : terms) mpz_addmul(raw(longer[product * free]), raw(term), raw(ways));
      ways = -ways * (planes - free) / (free + 1);
    }
    terms = std::move(longer);
  }
  counts[cells] += factor;
  for (const auto& [free, term] : terms) counts[free] -= term;
}

}  // namespace

void take_mixed_differences(std::vector<Integer>& values, const Grid& grid, const Context& context) {
  for (std::size_t axis = 0; axis < grid.dimension(); ++axis) {
    const auto stride = static_cast<std::size_t>(grid.strides()[axis]);
    const auto block = stride * static_cast<std::size_t>(grid.sides()[axis]);
    for (std::size_t start = 0; start < values.size(); start += block) {
      std::span<Integer> lines = std::span(values).subspan(start, block);
      to_forward_differences(lines, &context, stride);
    }
  }
}

SignedPlan plan_plane_signed_sets(const Problem& problem, const Context& /*context*/) {
  if (!attacks_only_axis_planes(problem)) return std::nullopt;
  const Board& board = problem.board;
  const Integer max_lone = attacks_own_cell(problem.model.own_cell()) ? 0 : std::ranges::min(board.sides());
  const auto run = [=](const Context& running) {
    SignedSetCounts counts(static_cast<std::size_t>(board.cell_count()) + 1);
    // This is Horner's rule in 1 - y.
    for (auto lone = static_cast<std::size_t>(max_lone) + 1; lone-- > 0;) {
      for (std::size_t free = counts.size() - 1; free > 0; --free) counts[free] -= counts[free - 1];
      add_signed_planes(board, lone, lone_sets(board, lone), counts, running);
    }
    return counts;
  };
  const double cells = std::min(approximate(board.cell_count()), 1e50);
  const double passes = std::min(approximate(max_lone), 1e50) / 3 + 1;
  double bits = (passes - 1) * 2 * std::log2(cells);
  for (const Integer& side : board.sides()) bits += std::min(approximate(side), 1e50);
  // Many terms have the same product of free planes.
  const double entries = cells / std::pow(3, std::min(board.dimension(), 5) - 1);
  const Cost cost{passes * (cells * seconds_per::integer_operation +
                            3 * entries * (seconds_per::map_operation + seconds_per::product(bits / 2))),
                  16 * cells + (entries + (max_lone > 0 ? cells / 2 : entries)) * (64 + bits / 8)};
  return Plan<SignedSetCounts>{{}, cost, run};
}

std::optional<CountsPlan> plan_plane_distribution(const Problem& problem, const Context& /*context*/) {
  if (!attacks_only_axis_planes(problem)) return std::nullopt;
  double entries = 1;
  double passes = 0;
  for (const Integer& side : problem.board.sides()) {
    const double extent = std::min(approximate(std::min(side, problem.p)) + 1, 1e30);
    entries = std::min(entries * extent, 1e60);
    passes += extent / 2;
  }
  const double terms = std::min(approximate(max_lone_cells(problem)), 1e30) / 3 + 1;
  const double limbs = problem.placement_bits() / 64 + 1;
  // Many entries have the same product of free planes.
  const double rows = 1 + std::min(entries * terms, approximate(problem.board.cell_count())) /
                              std::pow(3, std::min(problem.board.dimension(), 5) - 1);
  const double differences_kept = problem.independent() ? 3 * terms : 0;
  const double seconds_per_entry = passes * (6 + 0.4 * limbs) * seconds_per::word_operation +
                                   (100 + 10 * limbs) * seconds_per::integer_operation;
  const Cost cost{terms * entries * seconds_per_entry, entries * (1 + differences_kept) * (96 + 8 * limbs)};
  return CountsPlan{{{}, cost, [=](const Context& running) { return count_by_planes(problem, running); }},
                    rows};
}

}  // namespace safesquares
