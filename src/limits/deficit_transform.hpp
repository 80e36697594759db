// The mean over cells of exp(x s / n), where s is how many fewer attackers a cell has than the centre under
// a line-bishop. It is a sum of k exponentials in x, each times a series in 1/n. See docs/limits.md.
#pragma once

#include <vector>

#include "limits/series.hpp"

namespace safesquares {

/// exp(rate x) x^-pole times a series in 1/n of polynomials in x.
struct TransformTerm {
  Integer rate;
  int pole = 0;
  PolynomialSeries series;
};

/// Each series has `length` terms. Takes O(k^2 length^2) steps.
std::vector<TransformTerm> deficit_transform(int k, bool even_side, std::size_t length,
                                             const Context& context);

}  // namespace safesquares
