// Counts on a torus that also serve the wrapping axes of a cylinder.
#pragma once

#include <span>

#include "census/census_job.hpp"

namespace safesquares {

/// Counts the cells that these leaps and lines reach from one cell, and that cell, as though every axis
/// wrapped. The work grows with the square of their number.
Integer count_round_torus(const Board& board, std::span<const Part> parts, const Context& context);

/// Whether a hyper piece gives each cell of a cylinder the attackers that it has on the torus. It does if the
/// gcd of the wrapping sides divides the others: the moves along each axis then have all residues equally
/// often.
bool planes_wrap_as_on_torus(const Moves& moves, const Board& board);
/// The board is a cylinder without holes.
UniformPlan plan_cylinder_planes(const CensusJob& job);

}  // namespace safesquares
