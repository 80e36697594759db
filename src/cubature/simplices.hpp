// Cuts the chamber 0 <= w_1 <= ... <= w_k <= 1, where w = 2u, into simplices on which g is a polynomial.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::cubature {

/// Above this there are too many simplices to list.
inline constexpr int most_dimensions = 7;
/// Cutting checks this bound, which keeps all products of coordinates here within 64 bits.
inline constexpr std::int64_t most_denominator = 16;

/// The point (x[1], ..., x[k]) / x[0], in lowest terms. Unused entries are zero.
using Point = std::array<std::int64_t, most_dimensions + 1>;
/// The affine function c[0] + c[1] w_1 + ... + c[k] w_k.
using AffineForm = std::array<std::int64_t, most_dimensions + 1>;
/// Its k + 1 vertices.
using Simplex = std::vector<Point>;

/// The form's value at the point, times the point's denominator.
std::int64_t scaled_value(const AffineForm& form, const Point& point);

/// The 2^(k-1) forms s.w whose last sign is +.
std::vector<AffineForm> diagonal_forms(int k);

/// Tiles the chamber so that no hyperplane s.w = k - 2j passes through a simplex. 2 <= k <= most_dimensions.
std::vector<Simplex> chamber_simplices(int k, const Context& context);

/// The simplex's volume divided by the chamber's.
Rational chamber_share(const Simplex& simplex);

}  // namespace safesquares::cubature
