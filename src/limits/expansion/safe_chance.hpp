// The chance R(a) that a cell with a attackers is safe, as a series in 1/n. The piece has rays or
// flats.
#pragma once

#include <optional>
#include <vector>

#include "base/interval.hpp"
#include "base/polynomial.hpp"
#include "board/family.hpp"

namespace safesquares {

/// Upper bounds need few bits.
inline constexpr Precision bound_precision = 64;

/// There are N = volume x n^k cells, and p = scale x n^exponent - shortfall pieces. A cell has
/// a = alpha x n^(k - exponent) attackers.
struct PieceGrowth {
  explicit PieceGrowth(const Family& family);

  /// R(a) tends to exp(-tilt x alpha).
  Rational tilt() const { return scale / volume; }
  /// The shortfall is from 0 to below 1, and depends on n modulo this.
  Integer period() const { return denominator(scale); }
  Rational shortfall(const Integer& n) const;
  /// Bounds (a + p)/N at this n, where alpha is at most `alpha`. It falls at least as fast as 1/n.
  Interval crowding(const Interval& alpha, const Integer& n) const;

  int k;
  int exponent;
  Integer volume = 1;
  Rational scale;
  Placement placement;
};

/// R(a) is exp(-tilt x alpha) times a series in 1/n of polynomials in alpha. Entry j has degree 2j at most.
/// So is the chance of a given number of attacks, whose degrees are higher by that number.
using ChanceSeries = std::vector<Polynomial<Rational>>;

ChanceSeries safe_chance_series(const PieceGrowth& growth, const Rational& shortfall, std::size_t length,
                                const Context& context, int attacked = 0);

/// For n >= `from`, any shortfall, and alpha up to `alpha`, the series is off by at most this over n^length.
/// There is no bound where the board is too crowded at `from`.
std::optional<Interval> safe_chance_rest(const PieceGrowth& growth, const Interval& alpha, std::size_t length,
                                         const Integer& from, const Context& context);

}  // namespace safesquares
