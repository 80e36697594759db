// A cell's attackers as a signed sum of rays and leaps in a box. The box has only the axes on which the
// attackers depend, so none that wraps. docs/cones.md has the derivation.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "base/histogram.hpp"
#include "board/family.hpp"
#include "board/lines.hpp"
#include "census/torus_period.hpp"

namespace safesquares {

/// Axes of the box that can be swapped without changing any cell's attackers.
struct LikeAxes {
  Integer side;
  /// They are the box's axes from `first` on.
  std::size_t first = 0;
  std::size_t count = 0;
  /// Whether each can also be reversed, so that only a cell's distance from the nearer edge matters.
  bool folds = true;

  /// The coordinates that need a visit are below this.
  Integer end() const { return folds ? Integer((side + 1) / 2) : side; }
};

/// A piece as a constant, a king's neighbours and a signed sum of steps, which lead from a cell to its
/// attackers.
struct RayTerms {
  /// The displacements that a term stands for, and their number.
  std::vector<Displacement> directions(const StepTerm& term) const;
  double count_directions(const StepTerm& term) const;

  /// The box's sides. Axis i of the box is axis `axes[i]` of the board.
  std::vector<Integer> sides;
  std::vector<std::size_t> axes;
  std::vector<LikeAxes> groups;
  /// Each cell of the box stands for so many of the board.
  Integer copies = 1;

  Integer constant = 1;
  bool king = false;
  /// Only the neighbours that differ in every coordinate are new to a hyper-rook.
  bool king_corners_only = false;
  /// Whether each term is one displacement. If not, it is a `Step`, and the groups ascend by side.
  bool oriented = false;
  std::vector<StepTerm> terms;
};

/// The pieces and boards that have terms. Of the planes, only a hyper-rook's do.
inline constexpr Features ray_support =
    support::steps | support::any_orientation | Feature::planes | Feature::box | Feature::cylinder;

/// There are no terms for any other piece or board, nor where they would be too many to list while planning.
std::optional<RayTerms> ray_terms(const Board& board, const Moves& moves);

/// The coordinates, from 0 and below the group's end, at which a leap or a king's step begins or ceases to
/// fit.
std::set<Integer> leap_starts(const RayTerms& piece, const LikeAxes& group);

/// Narrows bounds on the census of a cylinder, whose cells often differ by only a few attackers.
HistogramBounds narrowed_on_cylinder(HistogramBounds bounds, const Board& board, const Moves& moves);

/// A number that is rate x n + offset on the boards of a class.
struct LinearInN {
  Rational rate;
  Integer offset;
};

/// The terms on a family's boards with gcd(n, classes.period) = `divisor`, from `classes.from` on. A box has
/// only one such class.
struct GrowingRays {
  /// Reads a side, a leap's length or a leap's start on board `n`. Rays do not grow.
  LinearInN in_n(const Integer& length) const;

  PolynomialClasses classes;
  Integer divisor;
  /// These are the terms on one huge board of the class. It is odd if the class allows.
  Integer n;
  RayTerms piece;
  /// This is the piece's constant, unless it has a hyper-rook.
  LinearInN constant;
};

/// Lists the classes by ascending divisor. Gives nothing where `ray_terms` does, or they are too many.
std::optional<std::vector<GrowingRays>> growing_rays(const Family& family, const Context& context);

}  // namespace safesquares
