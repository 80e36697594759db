// The distribution and the signed counts of a piece that is decided by its occupied lines, as a bishop is.
//
// In the sum of line_sweep.hpp, a cell on two empty lines gets the factor x, and one on two free lines the
// factor y. With y^f replaced by the number of placements on f cells, the sum counts the placements by their
// safe cells.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <span>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "placements/distribution/line_sweep.hpp"
#include "placements/distribution/methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A larger box is out of reach, and finding its lines would only delay the refusal.
std::size_t max_swept_cells(bool keeps_safe) { return keeps_safe ? 10'000 : 250'000; }

/// A polynomial is held as its value at y = 2^bits and x = y^(cells + 1). Without `keeps_safe`, x is 0.
struct PackedLayout {
  /// The coefficients add up to at most 3^lines in size, and 8/5 is over log2(3).
  PackedLayout(std::size_t lines, std::size_t cells, bool with_safe)
      : bits(lines * 8 / 5 + 3), stride(cells + 1), keeps_safe(with_safe) {}

  std::size_t terms() const { return keeps_safe ? stride * stride : stride; }

  Integer pack(std::span<const Integer> coefficients) const {
    if (coefficients.size() == 1) return coefficients.front();
    const std::size_t half = coefficients.size() / 2;
    return pack(coefficients.first(half)) + (pack(coefficients.subspan(half)) << half * bits);
  }

  /// The coefficients start at zero. They may be negative, so the upper half is the nearest quotient.
  void unpack(Integer value, std::span<Integer> coefficients) const {
    if (coefficients.size() == 1) coefficients.front().swap(value);
    if (value.is_zero()) return;
    const std::size_t half = coefficients.size() / 2;
    Integer upper = value + (Integer(1) << (half * bits - 1));
    mpz_fdiv_q_2exp(raw(upper), raw(upper), half * bits);
    unpack(value - (upper << half * bits), coefficients.first(half));
    unpack(std::move(upper), coefficients.subspan(half));
  }

  std::size_t bits;
  std::size_t stride;
  bool keeps_safe;
};

Cost sweep_cost(const LineSweep& sweep, bool keeps_safe) {
  const PackedLayout layout(sweep.size(), sweep.back().edges, keeps_safe);
  Cost cost;
  for (const LineStep& step : sweep) {
    // As measured for bishops, a sum has about half the largest degree that it could have.
    const double bits = static_cast<double>(step.edges * (keeps_safe ? layout.stride : 1) * layout.bits) / 2;
    const double limbs = (keeps_safe ? step.counted_states : step.states) * (bits / 64 + 200);
    cost = one_after_another(cost, {3 * limbs * seconds_per::word_operation, (keeps_safe ? 8 : 13) * limbs});
  }
  return cost;
}

/// Plans the coefficients for the whole board. That of x^e y^f has the index e (N + 1) + f.
std::optional<Plan<std::vector<Integer>>> plan_marked_lines(const Problem& problem, bool keeps_safe,
                                                            const Context& context) {
  if (box_cell_count(problem.board) > max_swept_cells(keeps_safe)) return std::nullopt;
  const auto sweeps = line_sweeps(problem, Symmetry::identity(problem.board.sides().size()), context);
  if (!sweeps) return std::nullopt;
  std::size_t lines = 0;
  Cost cost;
  for (const LineSweep& sweep : *sweeps) {
    lines += sweep.size();
    cost = one_after_another(cost, sweep_cost(sweep, keeps_safe));
  }
  const PackedLayout whole(lines, static_cast<std::size_t>(problem.board.cell_count()), keeps_safe);
  const auto bits = static_cast<double>(whole.terms() * whole.bits);
  const auto terms = static_cast<double>(whole.terms());
  const double rounds = std::log2(static_cast<double>(sweeps->size())) + 1;
  cost = cost + Cost{rounds * seconds_per::product(bits) + 4 * terms * seconds_per::allocation,
                     1.5 * bits + 64 * terms};

  const auto run = [=](const Context& running) {
    std::deque<Integer> factors;
    for (const LineSweep& sweep : *sweeps) {
      const PackedLayout layout(sweep.size(), sweep.back().edges, keeps_safe);
      EdgeFactors edges{[&](Integer& sum, const OrbitSizes& cells, std::size_t times) {
        sum <<= cells.size() * times * layout.bits;
      }};
      if (keeps_safe) edges.empty_bits = layout.stride * layout.bits;
      std::vector<Integer> own(layout.terms());
      layout.unpack(sum_over_markings(sweep, edges, 1, running), own);
      std::vector<Integer> spread(own.size() / layout.stride * whole.stride);
      for (std::size_t term = 0; term < own.size(); ++term)
        spread[term / layout.stride * whole.stride + term % layout.stride].swap(own[term]);
      factors.push_back(whole.pack(spread));
    }
    // Factors of like size are multiplied first, since a piece with one line has hundreds.
    for (; factors.size() > 1; factors.erase(factors.begin(), factors.begin() + 2)) {
      running.throw_if_stopped();
      factors.emplace_back(factors[0] * factors[1]);
    }
    std::vector<Integer> coefficients(whole.terms());
    whole.unpack(std::move(factors.front()), coefficients);
    return coefficients;
  };
  return Plan<std::vector<Integer>>{{}, cost, run};
}

}  // namespace

void refuse_without_lines(const Problem& problem, bool keeps_safe, Cost otherwise, const Context& context) {
  const bool hopeless =
      context.method() == "auto" && !context.force() && otherwise.seconds > hopeless_seconds;
  if (!hopeless || box_cell_count(problem.board) <= max_swept_cells(keeps_safe) ||
      !is_decided_by_lines(problem))
    return;
  throw TooLargeError(
      fmt::format("a sweep of the occupied lines takes a box of at most {} cells, and the placements are too "
                  "many to visit",
                  max_swept_cells(keeps_safe)));
}

SignedPlan plan_line_signed_sets(const Problem& problem, const Context& context) {
  return plan_marked_lines(problem, false, context);
}

std::optional<CountsPlan> plan_line_distribution(const Problem& problem, const Context& context) {
  const auto marked = plan_marked_lines(problem, true, context);
  if (!marked) return std::nullopt;
  const auto stride = static_cast<std::size_t>(problem.board.cell_count()) + 1;
  const auto run = [=](const Context& running) {
    const std::vector<Integer> coefficients = marked->run(running);
    PlacementCounts counts;
    for (std::size_t free = 0; free < stride; ++free) {
      const Integer placements = placements_on(free, problem);
      for (std::size_t safe = 0; safe + free < stride; ++safe) {
        running.throw_if_stopped();
        const Integer& markings = coefficients[safe * stride + free];
        if (!markings.is_zero()) mpz_addmul(raw(counts[safe]), raw(markings), raw(placements));
      }
    }
    return counts;
  };
  const auto rows = static_cast<double>(stride);
  const double bits = std::min(problem.placement_bits(), 1e100);
  const Cost weighing{rows * (seconds_per::product(bits) + rows * bits / 200 * seconds_per::word_operation)};
  return CountsPlan{{{}, marked->cost + weighing, run}, rows};
}

}  // namespace safesquares
