// The dominating placements that a symmetry fixes, for a piece that is decided by its occupied lines.
//
// Such a placement is a union of orbits of cells. So in the sum of distribution/line_sweep.hpp, an orbit of l
// cells between free lines gets the factor 1 + x^l, and the count is the coefficient of x^p.
#include <algorithm>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "placements/distribution/line_sweep.hpp"
#include "placements/search/bounds.hpp"
#include "placements/search/fixed_counts.hpp"

namespace safesquares {
namespace {

/// The polynomial is held at x = 2^bits, without its terms beyond x^p. With no bits, x is 1.
Integer count_fixed_on_lines(const std::vector<LineSweep>& sweeps, std::size_t p, std::size_t bits,
                             const Context& context) {
  const EdgeFactors factors{[&](Integer& sum, const OrbitSizes& edges, std::size_t times) {
    for (; times > 0; --times) {
      for (const std::size_t cells : edges) sum += sum << cells * bits;
      if (bits > 0) mpz_tdiv_r_2exp(raw(sum), raw(sum), bits * (p + 1));
    }
  }};
  Integer fixed = 1;
  for (const LineSweep& sweep : sweeps) fixed = sum_over_markings(sweep, factors, std::move(fixed), context);
  if (bits > 0) mpz_fdiv_r_2exp(raw(fixed), raw(fixed), bits * (p + 1));
  return fixed >> bits * p;
}

}  // namespace

std::optional<FixedCount> fixed_by_lines(const SearchTask& task, const Symmetry& symmetry,
                                         const Context& context) {
  // Each class of symmetries has a sweep, and finding those must not delay a refusal.
  constexpr int max_cells = 40'000;
  const Board& board = task.problem.board;
  if (task.goal != SearchGoal::dominating || box_cell_count(board) > max_cells) return std::nullopt;
  const auto sweeps = line_sweeps(task.problem, symmetry, context);
  if (!sweeps) return std::nullopt;
  std::size_t orbits = 0;
  for (const LineSweep& sweep : *sweeps) orbits += sweep.back().edges;

  // No count of at most p pieces has more bits, so the terms of the result stay apart.
  const auto bits_for = [orbits, cells = board.cell_count(),
                         any = task.pieces == PieceCount::any](const Integer& p) {
    return any ? 0 : std::min(bit_length(binomial(cells, std::min<Integer>(p, cells / 2))), orbits + 1);
  };
  // The fewest are about as many as the longest side has cells, or more if the lines are short.
  SearchOutcome bounds;
  add_plain_bounds(task, bounds);
  const Integer fewest = std::max(std::ranges::max(board.sides()), bounds.lower.value_or(0));
  const Integer likely = task.pieces == PieceCount::given ? task.problem.p : fewest;
  const double limbs = approximate(bits_for(likely) * likely + orbits) / 64 + 50;
  Cost cost;
  for (const LineSweep& sweep : *sweeps) {
    for (const LineStep& step : sweep) {
      const double sums = step.states * static_cast<double>(4 + step.new_edges);
      cost = one_after_another(cost, {sums * limbs * seconds_per::word_operation, 16 * step.states * limbs});
    }
  }
  return FixedCount{cost, [=](const SearchOutcome& counted, const Context& running) {
                      const Integer p = counted.p.value_or(task.problem.p);
                      return count_fixed_on_lines(*sweeps, static_cast<std::size_t>(p), bits_for(p), running);
                    }};
}

}  // namespace safesquares
