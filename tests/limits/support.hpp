// What the tests of limits share.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string>

#include "census/census_plan.hpp"
#include "expression/expression.hpp"
#include "numbers/integers.hpp"
#include "numbers/real.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/limit.hpp"
#include "safesquares/mean.hpp"
#include "sums/miss_sum.hpp"

namespace safesquares::testing {

inline constexpr Precision ample_bits = 1000;

inline ClosedForm form(const std::string& text) {
  return as_closed_form(Expression::parse(text).evaluate()).value();
}

inline Rational value_of(const std::string& text) { return Expression::parse(text).rational(); }

inline std::array<Model, 4> all_models() {
  const Model independent = Model().with_placement(Placement::independent);
  return {Model(), independent, Model().with_own_cell(OwnCell::ignored),
          independent.with_own_cell(OwnCell::ignored)};
}

inline Rational mean_at(const CubeFamily& family, const Piece& piece, const Integer& n,
                        const Model& model = {}) {
  return mean(family.board(n), piece, family.piece_count(piece, n), model);
}

/// From the census, where the fraction would be too long. It shares nothing with the moments.
inline Interval enclosed_mean(const CubeFamily& family, const Piece& piece, const Integer& n,
                              const Model& model) {
  const Context context;
  const Board board = family.board(n);
  const Draw draw{board.cell_count(), family.piece_count(piece, n), model.placement()};
  return miss_sum_interval(plan_census(board, piece, model, context).run(context), draw, 1, 400, context);
}

/// Lagrange's polynomial in 1/n through the exact means at n = first, first + step, ..., taken at 1/n = 0.
inline Interval extrapolate_means(const CubeFamily& family, const Piece& piece, int first, int step,
                                  int count) {
  Interval sum(ample_bits);
  for (int i = 0; i < count; ++i) {
    Rational weight = 1;
    for (int j = 0; j < count; ++j) {
      if (j != i) weight *= fraction(first + i * step, (i - j) * step);
    }
    sum += Interval(weight, ample_bits) * Interval(mean_at(family, piece, first + i * step), ample_bits);
  }
  return sum;
}

inline double relative_gap(const Interval& value, const Interval& truth) {
  return std::abs(((value - truth) / truth).midpoint());
}

inline double relative_gap(const Decimal& value, const Interval& truth) {
  return relative_gap(Interval(value_of(value.str()), ample_bits), truth);
}

/// The message of the error that the call must throw.
template <typename Failure, typename Call>
std::string message_of(Call call) {
  try {
    call();
  } catch (const Failure& error) {
    return error.what();
  }
  return "nothing was thrown";
}

inline ::testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "'" << text << "' lacks '" << part << "'";
}

}  // namespace safesquares::testing
