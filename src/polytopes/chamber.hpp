// The part of a scaled board that stands for all of it, in an integral over the attackers of riders and rays.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "polytopes/rays.hpp"

namespace safesquares::polytopes {

/// The chamber leaves out the axes that wrap, and those along which no ray moves. Along an axis whose
/// reflection keeps the rays, it ends at the centre. Among axes that may be swapped, its coordinates ascend.
struct Chamber {
  /// The direction's coordinates along the chamber's axes. They are all 0 if its line closes on itself.
  Direction projected(const Direction& direction) const;
  /// A point of the chamber, whose coordinates are the first of so many variables.
  Position position(std::size_t more_variables = 0) const {
    return first_variables(axes.size(), axes.size() + more_variables);
  }

  /// The board's axis for each coordinate, and its side.
  std::vector<std::size_t> axes;
  Shape shape;
  Polytope region;
  /// This is 1 over the region's volume, so it turns an integral into a mean over the board.
  Rational weight = 1;
};

/// Finds the chamber that suits all the pieces. Returns nothing if it, or their rays, are too many to list.
/// No job of that size could be finished.
std::optional<Chamber> chamber_of(const Shape& shape, const std::vector<bool>& wraps,
                                  std::span<const Moves> pieces);

/// The attackers of a cell, over n, that lie on lines with an end. The manual calls this alpha.
PiecewiseLinear scaled_attackers(const Chamber& chamber, const Position& position,
                                 const std::vector<RiddenLine>& lines);

}  // namespace safesquares::polytopes
