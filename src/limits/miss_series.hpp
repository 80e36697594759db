// The chance R(a) that a cell is safe, as a series in 1/n.
#pragma once

#include "limits/series.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

/// There are p = density x n^exponent - shortfall pieces on n^k cells.
struct PieceGrowth {
  int k = 2;
  int exponent = 1;
  Rational density;
  Rational shortfall;
};

/// With a = alpha n^(k - exponent), R(a) is exp(-density alpha) times this series of polynomials in alpha.
/// Entry j has degree 2j at most.
PolynomialSeries miss_series(const PieceGrowth& growth, Placement placement, std::size_t length,
                             const Context& context);

}  // namespace safesquares
