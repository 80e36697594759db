// Riders on the boxes with sides s_1 n, ..., s_k n, scaled by 1/n. A ray from the point z with step v holds
// n x the least, over the axes, of (room to the wall) / |v_i| cells, rounded down. That is piecewise linear.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "board/lines.hpp"
#include "polytopes/cells.hpp"

namespace safesquares::polytopes {

/// The proportions s_i of the sides.
using Shape = std::vector<Integer>;
/// A point of the box, with each coordinate as a form in the variables of an integral.
using Position = std::vector<AffineForm>;

/// Parallel riders all reach the multiples of this many of their primitive steps.
Integer common_multiple(const ParallelRiders& riders);

/// The share of the integers that one of the multiples divides.
Rational covered_share(const std::vector<Integer>& multiples);

/// The shares of a line's cells that attack both of two cells on it: before the first, between them, and
/// beyond the second.
using Overlap = std::array<Rational, 3>;
/// The overlap depends on the distance of the two cells. For each overlap but 0, this gives the share of the
/// distances that have it. The piece's multiples `ahead` lead from the first cell towards the second.
std::map<Overlap, Rational> overlap_shares(const std::vector<Integer>& ahead,
                                           const std::vector<Integer>& behind);

/// The point whose coordinates are the first k of so many variables.
Position first_variables(std::size_t k, std::size_t variables);
/// Returns from + t x direction, where t is the variable with this index, from 0.
Position moved(Position from, const Direction& direction, std::size_t variable);
/// The part of the region for which the position is in the box. There is none if that has no volume.
std::optional<Polytope> where_inside(Polytope region, const Shape& shape, const Position& position);

/// The number of steps that fit between the position and a wall, over n.
Minimum ray_length(const Shape& shape, const Position& from, const Direction& direction);

}  // namespace safesquares::polytopes
