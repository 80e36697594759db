// The true value of one case, in the cheapest form that can decide a claim.
#pragma once

#include <optional>

#include "claims/subject.hpp"
#include "core/plan.hpp"
#include "expression/number.hpp"

namespace safesquares::claims {

struct Truth {
  static Truth of(Number exact, int digits);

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
  int digits = default_digits;
};

Plan<Truth> plan_truth(const Subject& subject, const Case& point, Need need, const Context& context);

}  // namespace safesquares::claims
