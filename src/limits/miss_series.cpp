// log R(a) is minus the sum over r >= 1 of
//   (S_r(a + p) - S_r(a) - S_r(p)) / (r N^r)   on distinct cells, with S_r(x) = 0^r + ... + (x-1)^r,
//   p a^r / (r N^r)                            under independent placement.
// Term r is O(n^(1-r)).
#include "limits/miss_series.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "expectation/power_sums.hpp"

namespace safesquares {
namespace {

/// Subtracts coefficient x a^a_power p^p_power / N^r.
void subtract_monomial(PolynomialSeries& logarithm, const PieceGrowth& growth, Rational coefficient,
                       std::size_t a_power, std::size_t p_power, std::size_t r) {
  const auto k = static_cast<std::size_t>(growth.k);
  const auto e = static_cast<std::size_t>(growth.exponent);
  std::size_t order = k * r - (k - e) * a_power - e * p_power;
  if (order >= logarithm.size()) return;
  coefficient *= fraction_power(growth.density, p_power);
  // The binomial theorem for (density - shortfall / n^e)^p_power.
  for (std::size_t i = 0; order < logarithm.size() && coefficient != 0; ++i, order += e) {
    Series& polynomial = logarithm[order];
    polynomial.resize(std::max(polynomial.size(), a_power + 1));
    polynomial[a_power] -= coefficient;
    coefficient *= -growth.shortfall / growth.density * (p_power - i) / (i + 1);
  }
}

}  // namespace

PolynomialSeries miss_series(const PieceGrowth& growth, Placement placement, std::size_t length,
                             const Context& context) {
  PolynomialSeries logarithm(length);
  PowerSums sums;
  for (std::size_t r = 1; r <= length; ++r) {
    switch (placement) {
      case Placement::distinct:
        break;
      case Placement::independent:
        subtract_monomial(logarithm, growth, fraction(1, r), r, 1, r);
        continue;
    }
    sums.advance();
    for (std::size_t m = 2; m <= r + 1; ++m) {
      context.throw_if_stopped();
      if (sums.coefficients()[m] == 0) continue;
      for (std::size_t l = 1; l < m; ++l) {
        subtract_monomial(logarithm, growth, sums.coefficients()[m] * binomial(m, l) / r, l, m - l, r);
      }
    }
  }
  return series_exponential(logarithm, context);
}

}  // namespace safesquares
