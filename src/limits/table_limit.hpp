// The limit that a convergence table compares its rows with: whole, known to few digits, or absent.
#pragma once

#include <optional>
#include <string>

#include "limits/limit_plan.hpp"

namespace safesquares {

struct TableLimitPlan {
  Plan<std::optional<Value>> plan;
  /// To how many digits the limit is shown, at most.
  int digits = 0;
  /// Why digits are missing, if any are.
  std::string note = {};
};

/// A closed form is planned for the working digits, and an integral for as many as are quick.
TableLimitPlan plan_table_limit(const LimitQuestion& question, int digits, int working_digits,
                                const Context& context);

/// Rounds to as many digits as the interval decides, up to `digits`. Empty if it decides none.
std::optional<Decimal> proven_digits(const Interval& value, int digits);

}  // namespace safesquares
