// Barvinok's signed decomposition, for cones whose parallelepipeds are too large to visit.
#pragma once

#include <vector>

#include "polytopes/cone.hpp"

namespace safesquares::polytopes {

/// The cone's points count `sign` times: 1 or -1.
struct SignedCone {
  Cone cone;
  int sign;
};

/// Appends cones with the same apex that add up to this one. No parallelepiped gets smaller than a period of
/// the floors, so the cone is left whole where that would gain little.
void decompose(SignedCone whole, std::vector<SignedCone>& cones);

}  // namespace safesquares::polytopes
