// The variance of the proportion of safe cells. See docs/variance.md, and mean.hpp for the form of a value.
#pragma once

#include <span>
#include <string_view>

#include "base/plan.hpp"
#include "base/value.hpp"
#include "board/problem.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> variance_methods();

Plan<Value> plan_variance(const Problem& problem, Accuracy accuracy, const Context& context);

/// Plans p a^2 / (2 N^2), where a is the most cells that one piece makes unsafe. No variance exceeds it. The
/// problem has p pieces of one kind.
Plan<Rational> plan_variance_bound(const Problem& problem, const Context& context);

}  // namespace safesquares
