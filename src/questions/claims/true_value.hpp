// The true value of one case of a claim, in the cheapest form that can decide it.
#pragma once

#include <algorithm>
#include <optional>

#include "questions/catalogue.hpp"

namespace safesquares::claims {

/// What a claim asks of the true value.
struct ClaimAccuracy {
  /// Some claim is of an exact value.
  bool exact = false;
  /// Of the longest approximate claim.
  int claimed_digits = 0;
  /// What the user asked to see, if anything.
  std::optional<int> asked_digits;
};

struct DigitsToTry {
  int first = default_digits;
  /// Set where more are out of reach, or not worth their time.
  std::optional<int> most = {};
};

DigitsToTry digits_to_try(const Quantity& quantity, const Question& question, ClaimAccuracy accuracy,
                          const Context& context);

Plan<Value> plan_true_value(const Quantity& quantity, const Question& question, bool exact, int digits,
                            const Context& context);

/// Lets a value that was computed for its digits alone give its fraction too, where that is affordable.
Value with_fraction_on_request(const Value& value, const Quantity& quantity, const Question& question,
                               const Context& context);

}  // namespace safesquares::claims
