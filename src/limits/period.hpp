// How the mean's expansion in 1/n depends on the residue of n, and which sides therefore suit extrapolation.
#pragma once

#include <vector>

#include "safesquares/limit.hpp"

namespace safesquares {

/// The moduli within whose classes it is worth extrapolating. For rooks and line pieces that is the period
/// alone. For other pieces they are multiples of its known part, since the whole may be too long to use.
std::vector<Integer> extrapolation_strides(const CubeFamily& family, const Piece& piece);

/// Sides in one residue class, on which the pieces fit, and that take a few seconds at most by estimate.
std::vector<Integer> default_sides(const CubeFamily& family, const Piece& piece, const Model& model,
                                   const Context& context);

}  // namespace safesquares
