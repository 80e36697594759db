#include "limits/cubature/reach.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/integers.hpp"
#include "limits/cubature/hyper_limit.hpp"
#include "limits/cubature/simplices.hpp"
#include "safesquares/decimal.hpp"

namespace safesquares {
namespace {

struct DimensionReach {
  /// A few seconds, or little more than the set-up.
  int quick_digits;
  /// About a minute on two cores.
  int most_digits;
  /// Measured: finding each simplex's polynomial and its bounds.
  double setup_seconds;
  /// Fitted to timings: the work is that of so many simplices, across which g changes by so much.
  double simplices;
  double slope;
};

/// From k = 2.
constexpr std::array<DimensionReach, cubature::most_dimensions - 1> reach_by_dimension{{
    {default_digits, 2000, 0.002, 1, 1.5},
    {default_digits, 500, 0.003, 3, 2},
    {default_digits, 150, 0.004, 9, 1},
    {default_digits, 60, 0.01, 6, 3},
    {12, 20, 0.07, 55, 2},
    {4, 7, 18, 32, 6},
}};

/// Unequal sides leave less symmetry and more walls. The work is for each simplex.
constexpr std::array<DimensionReach, 3> box_reach_by_dimension{{
    {default_digits, 1000, 1e-4, 1, 1.5},
    {default_digits, 200, 2e-4, 1, 2},
    {12, 30, 4e-4, 1, 2},
}};

DimensionReach reach_at(const cubature::Sides& sides) {
  const std::size_t index = sides.size() - 2;
  return sides.front() == sides.back() ? reach_by_dimension.at(index) : box_reach_by_dimension.at(index);
}

/// n points leave an error of about exp(growth) / (4 R)^(2n), where growth bounds the exponent within R.
double typical_points(int k, double slope, double digits) {
  constexpr double curvature = 0.3;
  double points = std::numeric_limits<double>::infinity();
  for (int step = -2; step < 60; ++step) {
    const double radius = std::exp2(step / 2.0);
    const double growth = slope * (std::pow(1 + curvature * radius, k - 1) - 1) / (curvature * (k - 1));
    points = std::min(points, (digits * std::numbers::ln10 + growth) / (2 * std::log(4 * radius)));
  }
  return points + 1;
}

}  // namespace

std::optional<cubature::Sides> cubature::sides_in_reach(const std::vector<Integer>& shape) {
  const auto [shortest, longest] = std::ranges::minmax(shape);
  const std::size_t most =
      1 + (shortest == longest ? reach_by_dimension.size() : box_reach_by_dimension.size());
  if (shape.size() > most || longest > longest_side) return std::nullopt;
  Sides sides(shape.size());
  std::ranges::transform(shape, sides.begin(), to_int64);
  std::ranges::sort(sides);
  return sides;
}

Cost cubature::estimate_cost(const Sides& sides, const Rational& d, int digits) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  const auto k = static_cast<int>(sides.size());
  const double density = mpq_get_d(raw(std::min(Rational(d / sides.back()), Rational(1'000'000'000))));
  if (density >= 1e9) return {endless, endless};
  DimensionReach reach = reach_at(sides);
  if (sides.front() != sides.back()) {
    const polytopes::Polytope chamber = chamber_of(sides);
    reach.simplices =
        polytopes::estimate_cells(chamber, polytopes::simplified(walls_of(sides), chamber)).simplices;
    reach.setup_seconds *= reach.simplices;
  }

  const double guarded = digits + 3.0;
  const double points = typical_points(k, density * reach.slope, guarded);
  const double squarings = std::log2(1 + density * reach.slope / 8);
  const double limbs =
      std::max(1.0, (3.33 * guarded + 12 + squarings + k * std::log2(1 + density)) / 64 + 0.5);
  const double products = k + 2 * std::sqrt(8 * limbs) + squarings;
  const double product_seconds = limbs < 2.5 ? 1e-9 * limbs * limbs : 4e-9 + 0.8e-9 * limbs * limbs;
  const double node_limbs = limbs + points / 10;
  const double rule_seconds = points * points * (1.5e-6 + 2e-9 * node_limbs * node_limbs);
  // A long fraction for d takes part in the scaling of every coefficient.
  const auto density_bits = static_cast<double>(length_in_bits(d));

  return {.seconds = reach.setup_seconds * (1 + density_bits / 2000) + k * rule_seconds +
                     reach.simplices * std::pow(points, k) * products * product_seconds,
          .bytes = 4e6 + 2e6 * reach.setup_seconds + 4 * density_bits + 100 * points * node_limbs +
                   (500.0 * k * k * points + 2e4 * std::sqrt(limbs)) * limbs};
}

int default_hyper_digits(const std::vector<Integer>& shape) {
  const auto sides = cubature::sides_in_reach(shape);
  return sides ? reach_at(*sides).quick_digits : 0;
}

int most_hyper_digits(const std::vector<Integer>& shape) {
  const auto sides = cubature::sides_in_reach(shape);
  return sides ? reach_at(*sides).most_digits : 0;
}

}  // namespace safesquares
