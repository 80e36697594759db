// Chooses how to find a limit, or a coefficient of the expansion in 1/n.
#pragma once

#include <optional>
#include <vector>

#include "core/plan.hpp"
#include "numbers/real.hpp"
#include "safesquares/limit.hpp"

namespace safesquares {

/// The coefficient of 1/n^order in the mean, for n in a class. Order 0 is the limit.
struct LimitQuestion {
  CubeFamily family;
  Piece piece;
  Model model = {};
  int order = 0;
  ResidueClass n_class = {};
};

struct LimitValue {
  std::optional<ClosedForm> exact;
  /// Without a closed form, it stops shrinking at about `Reach::most_digits`. The first enclosure is kept, so
  /// asking for no more than the planned digits is free; asking for more integrates again.
  Real real;
};

/// How many digits of a limit can be proven. Both are fixed by k, not by the clock.
struct Reach {
  /// How many to give when the user does not say: 20 or fewer. Zero when k is out of reach.
  int default_digits = 0;
  /// Empty for a closed form, which has any number.
  std::optional<int> most_digits;
};

/// Empty where no limit exists or is known.
std::optional<Reach> limit_reach(const CubeFamily& family, const Piece& piece);

/// The cost includes one enclosure to `digits` digits, or to the most in reach if those are fewer. Throws
/// `InputError` where no such number exists or is known, as when the coefficient varies within the class, and
/// `TooLargeError` for a k out of reach.
Plan<LimitValue> plan_limit_value(const LimitQuestion& question, int digits, const Context& context);

/// What `limit` runs.
Plan<Limit> plan_limit(const CubeFamily& family, const Piece& piece, std::optional<int> digits,
                       const Model& model, const Context& context);

/// What `expansion` runs. The cost includes rounding each coefficient to `digits` digits.
Plan<std::vector<ExpansionTerm>> plan_expansion(const CubeFamily& family, const Piece& piece, int terms,
                                                int digits, const Model& model);

}  // namespace safesquares
