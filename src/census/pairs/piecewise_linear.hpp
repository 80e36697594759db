// The histogram of a piecewise linear function over a rectangle of cells, in time that does not grow with the
// rectangle.
//
// Straight lines cut the rectangle into trapezoids. On each, the sum of t^f is a geometric series along a
// row, and its two ends are geometric series along the slanted edges. So the sum is a term t^value / ((1-t^a)
// (1-t^b)) for each corner. The terms are collected by denominator, and divided out once, at the end.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "safesquares/context.hpp"

namespace safesquares::pairs {

struct Linear {
  std::int64_t constant = 0;
  std::int64_t per_row = 0;
  std::int64_t per_column = 0;

  std::int64_t at(std::int64_t row, std::int64_t column) const {
    return constant + per_row * row + per_column * column;
  }

  Linear& operator+=(const Linear& other) {
    constant += other.constant;
    per_row += other.per_row;
    per_column += other.per_column;
    return *this;
  }
};

/// In each row, `change` is added from the column `column + drift * row` on.
struct Hinge {
  std::int64_t column;
  std::int64_t drift;
  Linear change;

  std::int64_t at(std::int64_t row) const { return column + drift * row; }
};

struct PiecewiseLinear2d {
  Linear base;
  std::vector<Hinge> hinges;
};

/// The rows from `first_row` up to but without `end_row`, and the columns from 0. None of them is negative,
/// and there is at least one cell.
struct Rectangle {
  std::int64_t first_row;
  std::int64_t end_row;
  std::int64_t columns;
};

/// Bounds on the functions that a tally will be given.
struct TallyBounds {
  /// On a cell, they lie from 0 to `values` - 1. At a corner, just beyond the cells, they may overshoot by
  /// `margin`.
  std::int64_t values;
  std::int64_t margin;
  /// The most that they change from one cell to the next, along a row or along an edge.
  std::int64_t steepest;
};

/// Collects the histograms of many such functions, modulo 2^64.
class TrapezoidTally {
 public:
  explicit TrapezoidTally(const TallyBounds& bounds);
  static double bytes(const TallyBounds& bounds, double denominators);

  /// Counts each cell `weight` times, by the function's value there.
  void add(const PiecewiseLinear2d& function, const Rectangle& cells, std::uint64_t weight);
  /// Divides the denominators out. It is called once, at the end.
  void add_to(std::vector<std::uint64_t>& weights, const Context& context);

 private:
  /// A hinge or a side of the rectangle, with the strip to its right.
  struct Edge : Hinge {
    /// This is 1 at the left side, and -1 at the right.
    int enters = 0;
    Linear function = {};
    /// This is 1 if the strip is in the rectangle.
    int inside = 0;
    /// The first row in which the next edge lies to the left of this one.
    std::int64_t overtaken = 0;
  };

  /// Says where the terms over one denominator go, once that has positive exponents.
  struct Numerator {
    std::uint64_t* terms = nullptr;
    std::uint64_t sign = 1;
  };

  void line_up(const PiecewiseLinear2d& function, const Rectangle& cells);
  void find_overtaking(std::size_t index);
  void add_strips(std::int64_t row, std::uint64_t weight);
  void swap_edges(std::size_t index, std::int64_t row, std::uint64_t weight);
  void add_corner(const Hinge& edge, const Linear& function, std::int64_t row, std::uint64_t weight);
  void add_term(std::int64_t a, std::int64_t b, std::int64_t value, std::uint64_t weight);
  [[gnu::noinline]] Numerator find_numerator(std::int64_t a, std::int64_t b);

  TallyBounds bounds_;
  /// The edges run from left to right, after one that stands for the far left.
  std::vector<Edge> edges_;
  /// The key is the exponents in the denominator, in ascending order. An exponent 0 stands for no factor.
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::uint64_t>> numerators_;
  /// This finds the same numerators by signed exponents, and is filled as they turn up.
  std::vector<Numerator> by_slopes_;
};

}  // namespace safesquares::pairs
