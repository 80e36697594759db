// The classes of n on which moves that wrap round a board overlap alike. docs/expansions.md has the proof.
#pragma once

#include <optional>

#include "board/family.hpp"

namespace safesquares {

/// For n >= from, a count is a polynomial on each class modulo the period. Neither need be the least.
struct PolynomialClasses {
  Integer period = 1;
  Integer from = 1;
};

/// On a torus, these are classes for the attackers of a cell. On a cylinder they are only those of the
/// overlaps, which `plan_census_period` builds on. Gives nothing where there is no proof, or the lines are
/// too many to compare.
std::optional<PolynomialClasses> torus_period(const Family& family, const Context& context);

}  // namespace safesquares
