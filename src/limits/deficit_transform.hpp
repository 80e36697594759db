// The mean over cells of exp(x s / n), where s is how many fewer attackers a cell has than the centre under
// a line-bishop. It is a sum of k exponentials in x, each times a series in 1/n. See docs/limits.md.
#pragma once

#include <vector>

#include "base/polynomial.hpp"

namespace safesquares {

/// Entry j is the coefficient of the j-th power.
using Series = std::vector<Rational>;
/// A series in 1/n whose coefficients are polynomials in another variable.
using PolynomialSeries = std::vector<Polynomial<Rational>>;

/// The term is exp(rate x) x^-pole times a series in 1/n of polynomials in x.
struct TransformTerm {
  Integer rate;
  int pole = 0;
  PolynomialSeries series;
};

/// Each series has `length` terms. Takes O(k^2 length^2) steps.
std::vector<TransformTerm> deficit_transform(int k, bool even_side, std::size_t length,
                                             const Context& context);

}  // namespace safesquares
