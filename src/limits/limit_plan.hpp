// The limits of the mean and of the variance as n grows, and the expansion of the mean in 1/n.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/plan.hpp"
#include "base/value.hpp"
#include "board/family.hpp"
#include "polytopes/exponential_sum.hpp"

namespace safesquares {

enum class LimitOf : std::uint8_t {
  mean,
  variance,  ///< p times the variance of the safe proportion.
};

/// The number that is wanted is the coefficient of 1/n^order, for n in a class. Order 0 is the limit.
struct LimitOptions {
  LimitOf of = LimitOf::mean;
  int order = 0;
  ResidueClass n_class = {};
  /// The mean counts the cells that exactly so many pieces attack. The variance is only for 0.
  Integer attacked = 0;
};

/// How many digits of a limit can be proven. The shape of the boards fixes both numbers; no clock is read.
struct DigitLimits {
  /// So many are given when the user does not say: 20 or fewer, and 0 when the shape is out of reach.
  int default_digits = safesquares::default_digits;
  /// A closed form has any number of digits, and leaves this empty.
  std::optional<int> max_digits = {};
};

DigitLimits digit_limits(const Family& family, LimitOf of);

/// The value is a closed form, or else an integral whose first enclosure is kept: asking it for no more than
/// the wanted digits is free. Throws `InputError` where no such number exists or is known, as when the
/// coefficient varies within the class, and `TooLargeError` for a shape or digits out of reach.
Plan<Value> plan_limit(const Family& family, const LimitOptions& options, Accuracy accuracy,
                       const Context& context);

/// Plans the same limit with the density left free; that of the family is not used. For leapers on distinct
/// cells it holds up to d = 1. Returns nothing where only digits are known, and throws as `plan_limit` does.
std::optional<Plan<polytopes::ExponentialSum>> plan_limit_in_d(const Family& family,
                                                               const LimitOptions& options,
                                                               const Context& context);

/// One kind of an army. Its count is a formula in n and k, which takes the place of the family's density.
struct GrowingKind {
  Family family;
  std::string count;
};

/// Plans the limit of the mean for one kind or more, which share their boards and their model. The options
/// give only the class of n and the number of attacks.
Plan<Value> plan_army_limit(const std::vector<GrowingKind>& army, bool blocking, const LimitOptions& options,
                            Accuracy accuracy, const Context& context);
/// Plans the limit of the mean where each cell holds a piece by a chance that is a formula in n and k.
Plan<Value> plan_coin_limit(const Family& family, const std::string& chance, const LimitOptions& options,
                            Accuracy accuracy, const Context& context);

}  // namespace safesquares
