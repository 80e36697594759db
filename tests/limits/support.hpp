// What the tests of limits share.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "base/integers.hpp"
#include "base/value.hpp"
#include "census/census_plan.hpp"
#include "expectation/sums.hpp"
#include "language/expression.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/limit.hpp"
#include "safesquares/mean.hpp"
#include "safesquares/variance.hpp"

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

/// Encloses the mean from the census, where the fraction would be too long. It shares nothing with the
/// moments.
inline Interval enclosed_mean(const CubeFamily& family, const Piece& piece, const Integer& n,
                              const Model& model) {
  const Context context;
  const Problem problem(family.board(n), piece, family.piece_count(piece, n), model);
  return enclose_safe_probabilities(plan_census(problem, context).run(context), PlacementLaw::of(problem), 1,
                                    400, context);
}

/// Lagrange's polynomial in 1/n through the values at n = first, first + step, ..., taken at 1/n = 0.
inline Interval extrapolate(const std::function<Rational(int)>& value_at, int first, int step, int count) {
  Interval sum(ample_bits);
  for (int i = 0; i < count; ++i) {
    Rational weight = 1;
    for (int j = 0; j < count; ++j) {
      if (j != i) weight *= fraction(first + i * step, (i - j) * step);
    }
    sum += Interval(weight, ample_bits) * Interval(value_at(first + i * step), ample_bits);
  }
  return sum;
}

inline Interval extrapolate_means(const CubeFamily& family, const Piece& piece, int first, int step,
                                  int count, const Model& model = {}) {
  const auto value_at = [&](int n) {
    return value_of(mean_decimal(family.board(n), piece, family.piece_count(piece, n), 60, model).str());
  };
  return extrapolate(value_at, first, step, count);
}

/// Extrapolates p times the variance.
inline Interval extrapolate_variances(const CubeFamily& family, const Piece& piece, int first, int step,
                                      int count, const Model& model = {}) {
  const auto value_at = [&](int n) {
    const Integer p = family.piece_count(piece, n);
    return Rational(p * value_of(variance_decimal(family.board(n), piece, p, 40, model).str()));
  };
  return extrapolate(value_at, first, step, count);
}

inline CubeFamily boxes(std::vector<Integer> shape, const std::string& d = "1") {
  return CubeFamily().with_shape(std::move(shape)).with_density(value_of(d));
}

/// Random questions, the same in every run.
class Chooser {
 public:
  explicit Chooser(unsigned seed) : random_(seed) {}

  template <typename Item>
  Item among(const std::vector<Item>& items) {
    return items[random_() % items.size()];
  }
  Model model() { return all_models().at(random_() % 4); }
  CubeFamily family(int k, unsigned longest_side, const std::vector<std::string>& densities) {
    std::vector<Integer> shape(k);
    for (Integer& side : shape) side = 1 + random_() % longest_side;
    return boxes(shape, among(densities));
  }
  /// A union of one part from each list. An empty name leaves its part out.
  Piece piece(const std::vector<std::vector<std::string>>& lists) {
    std::string name;
    for (const auto& list : lists) {
      if (const std::string part = among(list); !part.empty()) name += (name.empty() ? "" : "+") + part;
    }
    return Piece::parse(name);
  }

 private:
  std::mt19937 random_;
};

inline std::string describe(const CubeFamily& family, const Piece& piece) {
  return piece.name() + " on " + family.board(1).str() + " at k = " + std::to_string(family.dimension()) +
         ", " + model_name({}, Wrapping::of(family.wraps())) + ", d = " + family.density().str();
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
