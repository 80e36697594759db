// Chooses how to find a limit, or a coefficient of the expansion in 1/n.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/plan.hpp"
#include "base/value.hpp"
#include "polytopes/exponential_sum.hpp"
#include "safesquares/limit.hpp"

namespace safesquares {

enum class LimitOf : std::uint8_t {
  mean,
  variance,  ///< p times the variance of the safe proportion.
};

/// The coefficient of 1/n^order, for n in a class. Order 0 is the limit.
struct LimitQuestion {
  CubeFamily family;
  Piece piece;
  Model model = {};
  int order = 0;
  ResidueClass n_class = {};
  LimitOf of = LimitOf::mean;
};

/// How many digits of a limit can be proven. Both are fixed by the shape, not by the clock.
struct Reach {
  /// How many to give when the user does not say: 20 or fewer. Zero when the shape is out of reach.
  int default_digits = safesquares::default_digits;
  /// Empty for a closed form, which has any number.
  std::optional<int> most_digits = {};
};

Reach limit_reach(const LimitQuestion& question);

/// A closed form, or else an integral whose first enclosure is kept: asking it for no more than the wanted
/// digits is free. Throws `InputError` where no such number exists or is known, as when the coefficient
/// varies within the class, and `TooLargeError` for a shape or digits out of reach.
Plan<Value> plan_limit(const LimitQuestion& question, Want want, const Context& context);

/// The same limit with the density left free; that of the family is not used. For leapers on distinct cells
/// it holds up to d = 1. Empty where only digits are known. Throws as `plan_limit` does.
std::optional<Plan<polytopes::ExponentialSum>> plan_limit_in_d(LimitQuestion question,
                                                               const Context& context);

/// What `expansion` runs. The cost includes rounding each coefficient to `digits` digits.
Plan<std::vector<ExpansionTerm>> plan_expansion(const CubeFamily& family, const Piece& piece, int terms,
                                                int digits, const Model& model);

}  // namespace safesquares
