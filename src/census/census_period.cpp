#include "census/census_period.hpp"

#include "polytopes/rays.hpp"

namespace safesquares {

std::optional<Plan<Integer>> plan_census_period(const Family& family, const Context& /*context*/) {
  if (!family.features().has(Feature::box)) return std::nullopt;
  return polytopes::plan_census_period(family.shape(), family.moves);
}

}  // namespace safesquares
