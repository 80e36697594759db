// Cuts the chamber of a box into simplices on which the exponent is a polynomial. In the coordinates w = 2u
// the chamber has 0 <= w_i <= side i, ascending among equal sides.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "limits/cubature/slices.hpp"
#include "polytopes/cells.hpp"
#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::cubature {

/// Above this there are too many simplices to list.
inline constexpr int max_dimensions = 7;
/// It bounds a side times a coordinate of a normal, so that sums of coordinates here stay far within 64 bits.
inline constexpr std::int64_t longest_side = 1'000'000;

/// The proportions of a box, ascending: from 2 to `max_dimensions` of them, none over `longest_side`.
using Sides = std::vector<std::int64_t>;
Sides sorted_sides(const std::vector<Integer>& shape);

/// Throws `TooLargeError`.
[[noreturn]] void refuse_long_numbers();

/// The point (x[1], ..., x[k]) / x[0], in lowest terms. Unused entries are zero.
using Point = std::array<std::int64_t, max_dimensions + 1>;
/// The affine function c[0] + c[1] w_1 + ... + c[k] w_k.
using AffineForm = std::array<std::int64_t, max_dimensions + 1>;
/// A simplex is its k + 1 vertices.
using Simplex = std::vector<Point>;

/// The form's value at the point, times the point's denominator.
std::int64_t scaled_value(const AffineForm& form, const Point& point);

/// The 2^(k-1) forms s.w whose last sign is +.
std::vector<AffineForm> diagonal_forms(int k);

/// At w/2, the sum of k uniforms on the intervals [-side/2, side/2] has a density that is the sum over the
/// knots of factor x max(position - w, 0)^(k-1), divided by 2^(k-1) (k-1)! and the product of the sides.
struct Knot {
  std::int64_t position;
  std::int64_t factor;
};
/// The knots descend by position.
std::vector<Knot> density_knots(std::span<const std::int64_t> sides);

/// The exponent as a function of w. It is `scale` / `divisor` times the sum, over the flats and their knots,
/// of factor x max(position - form(w), 0)^degree / degree!.
struct Exponent {
  struct Flat {
    AffineForm form;
    int degree;
    std::vector<Knot> knots;
  };

  /// The caller bounds the number of flats. Throws `TooLargeError` if the numbers are too long.
  explicit Exponent(const Slices& slices);
  /// The hyper-bishop's g, whose scale is 1.
  explicit Exponent(const Sides& box) : Exponent(Slices::of_hyper_bishop({box.begin(), box.end()})) {}

  int degree() const { return flats.back().degree; }

  Sides sides;
  /// They ascend by degree.
  std::vector<Flat> flats;
  std::int64_t divisor = 1;
  /// Without this factor the exponent is at most 128.
  Integer scale = 1;
  /// These are its mean and its value at a corner, and bounds on its values and on its change along an axis.
  Rational mean;
  Rational corner;
  Rational height;
  Rational change;
};

polytopes::Polytope chamber_of(const Sides& sides);
/// A function that bends on each hyperplane on which a form meets a knot.
polytopes::PiecewiseLinear walls_of(const Exponent& exponent);
/// These two take a polytope in the chamber. They throw `TooLargeError` if a denominator is too long.
std::vector<Point> corners_of(const polytopes::Polytope& cell);
std::vector<Simplex> simplices_of(const polytopes::Polytope& cell);

/// Tiles the chamber so that no wall passes through a simplex.
std::vector<Simplex> chamber_simplices(const Exponent& exponent, const Context& context);

/// The simplex's volume divided by the chamber's.
Rational chamber_share(const Simplex& simplex, const Sides& sides);

}  // namespace safesquares::cubature
