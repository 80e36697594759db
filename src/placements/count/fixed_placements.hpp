// The peaceful placements of a few pieces that a symmetry fixes. They are unions of orbits, whose sizes add
// up to p. All orbits but the largest are listed, and the choices for that one are read from a running count.
#pragma once

#include "placements/count/burnside.hpp"

namespace safesquares {

Integer count_fixed_peaceful(const Problem& problem, const Attacks& attacks, const Symmetry& symmetry,
                             const Context& context);
Cost fixed_peaceful_cost(const Problem& problem, const Symmetry& symmetry, double displacements);

}  // namespace safesquares
