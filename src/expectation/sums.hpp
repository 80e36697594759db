// A cell with a attackers is safe when those a cells are all empty. The chance of that is R(a), and it
// depends only on the law by which the pieces are placed. This header sums weight x R(attackers) over a
// histogram, and divides by N^order: order 1 over the census gives the mean, and order 2 over the census of
// pairs gives the second moment.
//
// The chance that exactly j pieces stand on the attackers is W(a) R(a), where R is now that of the other p -
// j pieces, and the weight W is a polynomial of degree j. The sums include it. See docs/law.md.
#pragma once

#include <cstdint>
#include <optional>

#include "base/value.hpp"
#include "census/census_plan.hpp"

namespace safesquares {

enum class LawKind : std::uint8_t {
  distinct,     ///< p pieces stand on distinct cells, so R(a) = C(N-a,p) / C(N,p).
  independent,  ///< Each of p pieces takes any cell, so R(a) = (1 - a/N)^p.
  coin,         ///< Each cell holds a piece with the chance q, so R(a) = (1 - q)^a.
};

/// How pieces are put at random on N cells.
struct PlacementLaw {
  /// So many of the problem's pieces are to stand on the attackers, and the others to miss them.
  static PlacementLaw of(const Problem& problem, const Integer& attacked = 0);

  LawKind kind() const {
    if (coin) return LawKind::coin;
    return shares_cells(placement) ? LawKind::independent : LawKind::distinct;
  }
  /// The largest a with R(a) > 0.
  Integer max_missable() const;
  /// Whether a sum is given as a fraction. It always is for a coin that never or always places a piece.
  bool gives_fraction(Accuracy accuracy) const;

  Integer cells;
  Integer pieces;
  Placement placement = Placement::distinct;
  /// If the chance q is set, the two fields above are not used.
  std::optional<Rational> coin = {};
  /// This is j. These pieces are not among `pieces`.
  Integer attacking = 0;
  /// If there are fewer than j pieces in all, W is 0.
  bool too_few = false;
};

/// The sum is in lowest terms. Under the method "definition", its terms are added one by one.
Rational sum_safe_probabilities(const Histogram& histogram, const PlacementLaw& law, int order,
                                const Context& context);
/// The cost includes printing the fraction.
Cost exact_sum_cost(const HistogramBounds& bounds, const PlacementLaw& law, const Context& context);

/// The enclosure has a relative width of about 2^-precision, and is exactly zero when the sum is.
Interval enclose_safe_probabilities(const Histogram& histogram, const PlacementLaw& law, int order,
                                    Precision precision, const Context& context);
Cost interval_sum_cost(const HistogramBounds& bounds, const PlacementLaw& law, Precision precision);

/// The sum as a number to enclose. It declines more digits, or the fraction, at far more than the planned
/// cost.
Real real_sum(Histogram histogram, const PlacementLaw& law, int order, Cost planned, const Context& context);

/// Gives the chance for one cell, with 0 <= a <= N.
Rational miss_chance(const Integer& attackers, const PlacementLaw& law, const Context& context);
/// Encloses R(a) alone, without the weight.
Interval miss_chance_interval(const Integer& attackers, const PlacementLaw& law, Precision precision,
                              const Context& context);

}  // namespace safesquares
