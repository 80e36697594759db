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

Plan<Value> plan_mean(const Problem& problem, Accuracy accuracy, const Context& context);

/// Plans the chance that one cell is safe.
Plan<Value> plan_safe_chance(const Problem& problem, const Cell& cell, Accuracy accuracy,
                             const Context& context);

/// Plans R(a), which is that chance for a cell whose attackers have been counted already.
Plan<Value> plan_miss_chance(const Integer& attackers, const PlacementLaw& law, Accuracy accuracy,
                             const Context& context);

}  // namespace safesquares
