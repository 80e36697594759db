// A proven period in n of the moments of the census.
#pragma once

#include <optional>

#include "polytopes/rays.hpp"

namespace safesquares::polytopes {

/// On the boxes with sides s_i n, for every m, the sum over the cells of attackers^m is a polynomial in n
/// within each class modulo the result, which need not be the least such number. For riders and hyper-rooks
/// that holds from n = 1 on; with leapers or a king, from some n on. Empty for hyper-bishops with k >= 3 and
/// for predicates. It says nothing of tori.
std::optional<Plan<Integer>> plan_census_period(Shape shape, const Moves& moves);

}  // namespace safesquares::polytopes
