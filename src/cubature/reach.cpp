#include "cubature/reach.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "cubature/hyper_limit.hpp"
#include "cubature/simplices.hpp"
#include "numbers/integers.hpp"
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

const DimensionReach* reach_at(int k) {
  return k >= 2 && k <= cubature::most_dimensions ? &reach_by_dimension[k - 2] : nullptr;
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

Cost cubature::estimate_cost(int k, const Rational& d, int digits) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  const DimensionReach* reach = reach_at(k);
  const double density = mpq_get_d(raw(std::min(d, Rational(1'000'000'000))));
  if (reach == nullptr || density >= 1e9) return {endless, endless};

  const double guarded = digits + 3.0;
  const double points = typical_points(k, density * reach->slope, guarded);
  const double squarings = std::log2(1 + density * reach->slope / 8);
  const double limbs =
      std::max(1.0, (3.33 * guarded + 12 + squarings + k * std::log2(1 + density)) / 64 + 0.5);
  const double products = k + 2 * std::sqrt(8 * limbs) + squarings;
  const double product_seconds = limbs < 2.5 ? 1e-9 * limbs * limbs : 4e-9 + 0.8e-9 * limbs * limbs;
  const double node_limbs = limbs + points / 10;
  const double rule_seconds = points * points * (1.5e-6 + 2e-9 * node_limbs * node_limbs);
  // A long fraction for d takes part in the scaling of every coefficient.
  const auto density_bits = static_cast<double>(bit_length(numerator(d)) + bit_length(denominator(d)));

  return {.seconds = reach->setup_seconds * (1 + density_bits / 2000) + k * rule_seconds +
                     reach->simplices * std::pow(points, k) * products * product_seconds,
          .bytes = 4e6 + 2e6 * reach->setup_seconds + 4 * density_bits + 100 * points * node_limbs +
                   (500.0 * k * k * points + 2e4 * std::sqrt(limbs)) * limbs};
}

int default_hyper_digits(int k) { return reach_at(k) == nullptr ? 0 : reach_at(k)->quick_digits; }

int most_hyper_digits(int k) { return reach_at(k) == nullptr ? 0 : reach_at(k)->most_digits; }

}  // namespace safesquares
