// What the cubature costs. None of this bears on an enclosure's truth.
#pragma once

#include <optional>
#include <vector>

#include "base/plan.hpp"
#include "limits/cubature/simplices.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::cubature {

/// Empty where the simplices are too many or the sides too long.
std::optional<Sides> sides_in_reach(const std::vector<Integer>& shape);

/// For d > 0. Within a factor of about 3 where measured.
Cost estimate_cost(const Sides& sides, const Rational& d, int digits);

}  // namespace safesquares::cubature
