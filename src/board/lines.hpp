// The steps of pieces, sorted by the line through a cell on which they lie. A line is named by its
// primitive step, whose coordinates have no common factor.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "board/problem.hpp"

namespace safesquares {

/// Divides the step by the gcd of its coordinates, and returns that.
Integer make_primitive(Step& step);

/// The riders whose steps are multiples of one primitive step.
struct ParallelRiders {
  Step step;
  /// They ascend, and none divides another.
  std::vector<Integer> multiples;
};
std::vector<ParallelRiders> parallel_riders(const Moves& moves);

/// The riders and rays along one line through a cell. The multiples of each sense are as those above, and one
/// sense may have none.
struct RiddenLine {
  /// It is primitive, and its first coordinate that is not 0 is positive.
  Displacement direction;
  std::vector<Integer> ahead;
  std::vector<Integer> behind;
};
/// Lists the lines one by one, so it also serves pieces without symmetry. The caller bounds their number.
std::vector<RiddenLine> ridden_lines(const Moves& moves, int k);

/// Inclusion and exclusion: each lcm of some of the multiples, up to `largest`, with the number of times that
/// it is counted. Returns nothing if there are over `max_terms`.
std::optional<std::map<Integer, Integer>> signed_multiples(std::span<const Integer> multiples,
                                                           std::size_t max_terms,
                                                           const std::optional<Integer>& largest = {});

/// A step, or all its multiples, counted so many times.
struct StepTerm {
  Step step;
  bool rides = false;
  Integer times;
};
/// Together with the king's steps, if the piece has them, these count each displacement of the riders and the
/// leapers once. Steps that are too long for the box are left out. Returns nothing if a line has over
/// `max_terms` terms.
std::optional<std::vector<StepTerm>> step_terms(const Moves& moves, const Board& box, std::size_t max_terms);

/// For each multiple of a line's step, the kinds that take it.
using KindsByMultiple = std::map<Integer, KindSet>;

struct KindsOnLine {
  KindsByMultiple riders;
  KindsByMultiple leapers;
};

/// The key is the line's primitive step. Bit j stands for pieces[j].
std::map<Step, KindsOnLine> kinds_by_line(std::span<const Piece> pieces, int k);

/// What a piece does at some distance from a cell, where the riders `open` are not yet blocked.
struct PieceOnRay {
  /// The kinds that would attack the cell from there.
  KindSet attackers = 0;
  /// The riders that it does not block.
  KindsByMultiple still_open;
};
PieceOnRay piece_on_ray(const KindsByMultiple& open, const Integer& distance);

}  // namespace safesquares
