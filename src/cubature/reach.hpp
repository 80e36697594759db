// What the cubature costs. None of this bears on an enclosure's truth.
#pragma once

#include "core/plan.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::cubature {

/// For k >= 2 and d > 0. Within a factor of about 3 where measured, and infinite when k is out of reach.
Cost estimate_cost(int k, const Rational& d, int digits);

}  // namespace safesquares::cubature
