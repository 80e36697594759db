#include "statistics/moment_mean.hpp"

#include <cmath>

#include "census/line_moments.hpp"
#include "numbers/integers.hpp"
#include "sums/moment_sum.hpp"

namespace safesquares {
namespace {

std::optional<AttackerRange> attacker_range(const Board& board, const Moves& moves) {
  if (!board.is_cube()) return std::nullopt;
  const Integer& n = board.sides()[0];
  const int k = board.dimension();
  if (const auto parts = as_line_piece(moves)) {
    const CentreAttackers centre = centre_attackers(*parts, k, n % 2 == 0);
    const bool uniform = !parts->bishop || board.is_torus();
    return AttackerRange{centre.slope * n + centre.offset, uniform ? Integer(0) : corner_deficit(n, k)};
  }
  if (const auto parts = as_hyper_piece(moves); parts && !parts->bishop) {
    return AttackerRange{board.cell_count() - power(n - 1, static_cast<std::uint64_t>(k)), 0};
  }
  return std::nullopt;
}

Cost moment_cost(const Integer& n, int k, double degree, Precision precision) {
  const double limbs = (static_cast<double>(precision) + static_cast<double>(bit_length(n))) / 64 + 2;
  const double product_seconds = 1.5e-7 + 5e-9 * std::pow(limbs, 1.6);
  // The logarithm and its exponential take about 3 degree^2 products, and some setting up.
  const double products = deficit_moment_products(n, k, degree) + 3 * degree * degree + 100.0 * k;
  return {products * product_seconds, deficit_moment_intervals(k, degree) * (128 + 16 * limbs)};
}

}  // namespace

std::optional<Plan<Real>> plan_mean_by_moments(const Board& board, const Moves& moves, const Integer& p,
                                               int digits, const Model& model) {
  std::optional<AttackerRange> range = attacker_range(board, moves);
  if (!range) return std::nullopt;
  if (model.own_cell() == OwnCell::ignored) --range->most;
  const Draw draw{board.cell_count(), p, model.placement()};
  const Integer& n = board.sides()[0];
  const int k = board.dimension();
  const Precision planned = precision_for_digits(digits) + 64;

  Cost cost = miss_sum_interval_cost({range->most, range->most, 1}, draw, planned);
  const bool uniform = range->spread == 0 || p == 0;
  if (!uniform) {
    const std::optional<double> degree = moment_sum_degree(*range, draw, planned);
    if (!degree) return std::nullopt;
    cost = cost + moment_cost(n, k, *degree, planned);
  }
  const auto run = [range = *range, draw, n, k, uniform](const Context& context) {
    const auto enclosure = [=](Precision precision) {
      if (uniform) return miss_chance_interval(range.most, draw, precision, context);
      const auto moments = [&](const Interval& tilt, std::size_t degree) {
        return deficit_moments(n, k, tilt, degree, context);
      };
      return moment_sum(range, moments, draw, precision, context);
    };
    return Real{enclosure, {}};
  };
  return Plan<Real>{"moments", cost, run};
}

}  // namespace safesquares
