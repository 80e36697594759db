// The census of a line piece on a cube, as moments: their cost grows with log n. See docs/limits.md.
#pragma once

#include <optional>
#include <vector>

#include "base/histogram.hpp"
#include "base/interval.hpp"
#include "base/plan.hpp"
#include "board/moves.hpp"
#include "safesquares/board.hpp"

namespace safesquares {

/// The centre of a cube, and every cell of a torus, has slope x n + offset attackers, itself included.
struct CentreAttackers {
  Integer slope;
  Integer offset;
};
CentreAttackers centre_attackers(QueenParts parts, int k, bool even_side);

/// A cell's deficit is how many fewer attackers it has than the centre. With `inside` of its coordinates in
/// one ring or nearer, and the rest farther out, the step to the next ring adds twice this to its deficit.
std::int64_t ring_weight(int k, int inside);

/// Under a line-bishop or line-queen, a corner has the largest deficit.
Integer corner_deficit(const Integer& n, int k);

/// Counts the axes that do not wrap. Two axes of which one wraps give every cell the centre's attackers, so
/// the deficits on a cylinder are those of a cube with so many axes.
int axes_with_edges(const std::vector<bool>& wraps);

/// Gives the attackers of a corner and of the centre, for a line-bishop or line-queen on a whole cube whose
/// axes may wrap. Any other piece or board gives nothing.
std::optional<HistogramBounds> line_piece_bounds(const Board& board, const Moves& moves);

/// Entry j, up to `degree`, is the mean over cells of u^j exp(tilt x u), where u is the cell's deficit as a
/// share of a corner's. It needs n >= 3.
std::vector<Interval> deficit_moments(const Integer& n, int k, const Interval& tilt, std::size_t degree,
                                      const Context& context);
/// How many products of intervals that takes, and how many intervals it holds.
double deficit_moment_products(const Integer& n, int k, double degree);
double deficit_moment_intervals(int k, double degree);

}  // namespace safesquares
