// The weight W(a), which turns the safe chance of p - j pieces into the chance that exactly j of p pieces
// stand on a cell's a attackers. It is a constant times a product of j factors: a (a-1) (a-2) ..., or a^j for
// independent pieces. With j = 0 it is 1.
#pragma once

#include <vector>

#include "base/interval.hpp"
#include "expectation/sums.hpp"

namespace safesquares {

/// The least a with W(a) > 0. It exceeds N if there is none.
Integer least_weighted(const PlacementLaw& law);

/// The entries before this one have W(a) = 0.
std::size_t first_weighted_entry(const Histogram& histogram, const PlacementLaw& law);

/// Whether an interval sum takes the exact products of j factors. Longer ones are enclosed one by one.
bool has_short_weights(const PlacementLaw& law);

/// The plan has admitted `weighting_cost`.
Rational weight_constant(const PlacementLaw& law);

/// Multiplies the entries by their products of j factors. It drops those whose chance is 0.
Histogram weighted(const Histogram& histogram, const PlacementLaw& law, const Context& context);
/// The cost of that, and of reducing a fraction of so many bits once it has taken the constant.
Cost weighting_cost(const HistogramBounds& bounds, const PlacementLaw& law, double fraction_bits);

/// Encloses W(a), at a cost that hardly grows with j.
Interval weight_interval(const Integer& attackers, const PlacementLaw& law, Precision precision);
/// Encloses W(a) R(a), where j and R(a) are positive. Either factor alone may be past the range of exponents.
Interval weighted_chance_interval(const Integer& attackers, const PlacementLaw& law, Precision precision);

/// Multiplies a polynomial in u by W(middle - spread x u). W(middle) must be positive.
void multiply_by_weight(std::vector<Interval>& polynomial, const Integer& middle, const Integer& spread,
                        const PlacementLaw& law, const Context& context);

}  // namespace safesquares
