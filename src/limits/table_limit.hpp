// The limit that a convergence table compares its rows with: whole, known to few digits, or absent.
#pragma once

#include <optional>
#include <string>

#include "limits/closed_limit.hpp"
#include "numbers/real.hpp"

namespace safesquares {

struct TableLimit {
  std::optional<Decimal> decimal = {};
  /// Set for a limit from the cubature. Against a closed form, each row finds its own error.
  std::optional<Interval> enclosure = {};
  /// Why digits are missing, if any are.
  std::string note = {};
};

Plan<TableLimit> plan_table_limit(const CubeFamily& family, const LimitShape& shape, int digits);

/// Rounds to as many digits as the interval decides, up to `digits`. Empty if it decides none.
std::optional<Decimal> proven_digits(const Interval& value, int digits);

}  // namespace safesquares
