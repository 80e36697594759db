// The true value of one case, in the cheapest form that can decide a claim.
#pragma once

#include <algorithm>
#include <optional>

#include "claims/subject.hpp"
#include "core/plan.hpp"
#include "expression/number.hpp"

namespace safesquares::claims {

struct Truth {
  static Truth of(Number exact, int digits);
  /// A value of which nothing is known but that it rounds to these digits.
  static Truth rounded_to(const Literal& decimal);

  /// Where it is at hand. Never a `Real`.
  std::optional<Number> exact;
  /// Where `exact` is empty. If the value is a fraction, `real.exact` is set.
  Real real;
  /// The digits to try first.
  int digits = default_digits;
  /// Set where more are out of reach.
  std::optional<int> most_digits;
};

struct Need {
  /// Some claim is of an exact value.
  bool exact = false;
  /// Of the longest approximate claim.
  int claimed_digits = 0;
  /// What the user asked to see, if anything.
  std::optional<int> asked_digits;

  /// With a few to spare, so that the first enclosure nearly always decides.
  int digits() const { return std::max(claimed_digits + 3, asked_digits.value_or(default_digits)); }
};

Plan<Truth> plan_truth(const Subject& subject, const Case& point, Need need, const Context& context);

}  // namespace safesquares::claims
