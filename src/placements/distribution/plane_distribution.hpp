// The distribution in closed form for a piece that attacks its k axis planes: the hyper-rook, and so the
// rook in two dimensions.
//
// If the pieces occupy i_a planes across axis a, then prod (n_a - i_a) cells are safe. With W(m) placements
// on m cells, those that occupy given planes number the mixed difference of W(u_1 ... u_k) at 0, of order
// i_a in u_a. When a piece's own cell is ignored, an occupied cell that is alone in all its planes is safe
// too. Inclusion and exclusion over t such cells removes t planes from each axis, replaces W by its t-th
// difference, and brings a factor (x - 1)^t to the generating polynomial.
#pragma once

#include "placements/distribution/distribution_plan.hpp"

namespace safesquares {

bool attacks_only_axis_planes(const Problem& problem);

Plan<PlacementCounts> plan_plane_distribution(const Problem& problem);

}  // namespace safesquares
