// Chooses how to find a distribution.
#pragma once

#include <span>
#include <string_view>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "safesquares/distribution.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> distribution_methods();

/// The plan serves any army. Several kinds have one method, which visits every placement.
Plan<Distribution> plan_distribution(const Problem& problem, const Context& context);

/// The chance that a cell is safe from an army on distinct cells, from a visit to every placement.
Plan<Rational> plan_chance_by_listing(const Problem& army, const Cell& cell, const Context& context);

}  // namespace safesquares
