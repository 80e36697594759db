// The dominating placements of every size at once, and the cover time that follows from them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "safesquares/law.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> domination_methods();

/// Entry f is the sum of (-1)^|S| over the sets S of cells that exactly f cells do not attack. So the sum of
/// entry f times C(f,p) counts the dominating sets of p cells.
using SignedSetCounts = std::vector<Integer>;

/// The problem has one kind. Its p and its placement are not used.
Plan<SignedSetCounts> plan_signed_sets(const Problem& problem, const Context& context);

/// Throws `InputError`, which names a cell, if that cell can never be covered.
void check_coverable(const Problem& problem, const Context& context);

/// The problem has one kind, and its p is not used. Throws as `check_coverable` does.
Plan<CoverTime> plan_cover_time(const Problem& problem, const Context& context);

}  // namespace safesquares
