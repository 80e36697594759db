// The paper's main quantity: the expected proportion of safe cells. With h(a) cells having a attackers, it is
// (1/N) sum h(a) R(a). The folder census counts h, and sums.hpp adds the terms. See docs/methods.md.
//
// A value is a fraction if that is wanted. Otherwise the cost of a plan includes one enclosure to the digits
// wanted, and more may be asked for later. Several kinds of piece always give a fraction.
#pragma once

#include <span>
#include <string_view>

#include "expectation/sums.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> mean_methods();

/// Throws `InputError` for a negative number of attacks.
void check_attacked(const Integer& attacked);

/// The cells that count have exactly `attacked` pieces on their attackers, so by default they are the safe
/// ones. Any other number has no meaning with blocking.
Plan<Value> plan_mean(const Problem& problem, Accuracy accuracy, const Context& context,
                      const Integer& attacked = 0);

/// Plans the chance that one cell counts.
Plan<Value> plan_safe_chance(const Problem& problem, const Cell& cell, Accuracy accuracy,
                             const Context& context, const Integer& attacked = 0);

/// Plans that chance for a cell whose attackers have been counted already.
Plan<Value> plan_miss_chance(const Integer& attackers, const PlacementLaw& law, Accuracy accuracy,
                             const Context& context);

}  // namespace safesquares
