// What an expansion needs to know of the census. Write a = alpha n^m for a cell's attackers, itself included,
// where N/p grows like n^m. The density d is above 0.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "base/interval.hpp"
#include "base/plan.hpp"
#include "board/family.hpp"

namespace safesquares {

/// The term is exp(-rate x) x^power f(x/n), where the power series f depends on the class of n.
struct TransformTerm {
  Rational rate;
  int power = 0;
  /// Entry r has the first coefficients of f for n = r modulo the size. All have the length that was asked.
  std::vector<std::vector<Rational>> series;
  /// Each whole f is analytic for |z| <= the transform's radius. The upper end of this bounds it there.
  Interval bound;
};

/// For n >= `from`, and complex x other than 0 with |x/n| <= `radius`, the mean over the cells of
/// exp(-x alpha) is exactly the sum of the terms. Several terms may have the same rate and power.
struct Transform {
  std::vector<TransformTerm> terms;
  Rational radius;
  Integer from = 1;
};

/// `terms` and `series` estimate how many terms there will be, and how many series in all of them.
struct TransformPlan : Plan<Transform> {
  double terms = 1;
  double series = 1;
};

// rider_transform.cpp
/// For riders, rays and their unions with leaps, on boxes and cylinders. Throws `TooLargeError` for a job far
/// out of reach.
TransformPlan plan_rider_transform(const Family& family, std::size_t length, const Context& context);

/// With `length` orders in all, the mean of alpha^l exp(-d alpha) is needed for l <= 2 (length - 1), to so
/// many orders.
inline std::size_t moment_length(std::size_t length, std::size_t l) { return length - (l + 1) / 2; }

/// Those means as series in 1/n. Here alpha follows the model's own-cell rule.
struct EnclosedMoments {
  /// Entry [l][m] encloses the coefficient of 1/n^m, for m < `moment_length(length, l)`.
  std::vector<std::vector<Interval>> series;
  /// For n >= `from` in the class, series l is off by at most the upper end of rests[l], over n to the
  /// power of its length.
  std::vector<Interval> rests;
  Integer from = 1;
};

// hyper_moments.cpp
/// Whether the three functions below take the family: a hyper-bishop or hyper-queen on cubes at k = 3.
bool has_hyper_moments(const Family& family);
/// The coefficients of 1/n^0 to 1/n^order, in every series, are proven to depend only on n modulo this.
Integer hyper_moment_period(const Family& family, std::size_t order);
/// Gives an entry for each residue. A residue is one modulo the period of all orders. The coefficients have
/// a width of about 2^-precision times the limit.
Plan<std::vector<EnclosedMoments>> plan_hyper_moments(const Family& family, std::size_t length,
                                                      const std::vector<Integer>& residues,
                                                      Precision precision, const Context& context);

}  // namespace safesquares
