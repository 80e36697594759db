// BRIDGE: use PlacementLaw of expectation/sums.hpp
#pragma once

#include "expectation/sums.hpp"

namespace safesquares {

using Draw = PlacementLaw;

}  // namespace safesquares
