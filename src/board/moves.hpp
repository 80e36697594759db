// How a piece moves, whatever the board. A piece is a union of parts, and a part is an offset and some
// generators. Methods are chosen by this structure, and nothing past this point looks at a piece's name.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "board/features.hpp"
#include "safesquares/context.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// It leads from a piece to a cell that the piece attacks.
using Displacement = std::vector<Integer>;

/// The offset plus any whole multiples of the generators, apart from the zero displacement. A leap has no
/// generator, a rider's line has one, and a hyper piece's plane has k - 1.
struct Part {
  Displacement offset;
  std::vector<Displacement> generators = {};
  /// Whether the multiples are never negative.
  bool one_way = false;
};

/// The nonzero coordinates of a step, positive and ascending. It stands for all its sign changes and
/// permutations, padded with zeros.
using Step = std::vector<Integer>;

/// The kinds that are quick to test come first.
enum class PartKind : std::uint8_t {
  king,             ///< No coordinate is over 1.
  axis_planes,      ///< Some coordinate is zero: the hyper-rook.
  diagonal_planes,  ///< Some signed sum of the coordinates is zero: the hyper-bishop.
  flat,             ///< Any other `FlatOrbit`.
  rider,            ///< Every multiple of a `Step`. The line-rook has {1}, and the line-bishop {1, 1}.
  leaper,           ///< A `Step`, once.
  oriented_ray,     ///< The positive multiples of one displacement.
  oriented_step,    ///< One displacement.
  predicate,        ///< The displacements that a function accepts.
};

/// The parts that the symmetries of the cube make of one part; an oriented part stands alone. Parts are kept
/// in this form since a line-bishop has 2,450 of them in 50 dimensions, and a hyper-bishop has 2^49.
struct PartOrbit {
  PartKind kind;
  /// A `Step`, the normal of a flat, or the displacement of an oriented part.
  std::vector<Integer> step = {};
  Piece::Predicate reaches = {};
  /// No coordinate of a predicate's move is larger. Its author need not give it.
  std::optional<std::int64_t> reach = {};
  /// The dimension of a flat. Until k is known, 0 stands for k - 1.
  int dimension = 0;
};

inline bool is_oriented(const PartOrbit& orbit) {
  return orbit.kind == PartKind::oriented_ray || orbit.kind == PartKind::oriented_step;
}

class Moves {
 public:
  /// Does nothing if the moves have this orbit already.
  void add(PartOrbit orbit);
  Moves without(std::initializer_list<PartKind> kinds) const;

  /// They ascend by kind.
  const std::vector<PartOrbit>& orbits() const { return orbits_; }
  bool has(PartKind kind) const;
  bool has_planes() const { return has(PartKind::axis_planes) || has(PartKind::diagonal_planes); }
  std::vector<Step> steps(PartKind kind) const;
  std::vector<Step> riders() const { return steps(PartKind::rider); }
  std::vector<Step> leapers() const { return steps(PartKind::leaper); }
  Features features() const;

 private:
  std::vector<PartOrbit> orbits_;
};

/// The insides of a piece, before the dimension is known.
struct Piece::Parts {
  std::string name;
  Moves moves;
  /// The most coordinates that any step was written with, zeros included.
  std::size_t longest_step = 0;
};

struct PieceAccess {
  using Parts = Piece::Parts;
  static const Parts& parts(const Piece& piece) { return *piece.parts_; }
  static Piece make(Parts parts) { return Piece(std::make_shared<const Parts>(std::move(parts))); }
};

/// The piece in k dimensions, simplified: at k = 2 planes become riders, and a step that another part
/// covers is dropped. Throws `InputError` when a step has more than k coordinates.
Moves moves_of(const Piece& piece, int k);
/// The same with no step dropped, and a king as leapers. Blocking needs this: a dabbaba's step lies on a
/// rook's line, but it jumps a blocker.
Moves unmerged_moves_of(const Piece& piece, int k);

/// The displacements from a cell to its attackers.
Moves reversed(const Moves& moves);
/// The displacements between two pieces of which at least one attacks the other.
Moves in_both_senses(const Moves& moves);

/// Whether an orbit that is not oriented has a nonzero displacement, given as its absolute coordinates in
/// ascending order.
bool contains_displacement(const Moves& moves, std::span<const std::int64_t> sorted);

/// Every part in k dimensions; of two opposite lines, one. There is no predicate, and the caller bounds the
/// number of parts.
std::vector<Part> parts_of(const Moves& moves, int k, const Context& context);

/// How many parts of each shape the moves have, for estimates.
struct PartCounts {
  double leaps = 0;
  double lines = 0;
  /// This counts the flats of two dimensions or more.
  double planes = 0;
};
PartCounts count_parts(const Moves& moves, int k);

/// This is false for a piece with planes, flats or predicates.
bool has_only_rays(const Moves& moves);
/// The longest coordinate of a move. There is none with a rider, a ray, a flat or a predicate.
std::optional<Integer> reach_of(const Moves& moves);

/// The leapers' steps, and a king's as the leapers 1, 1:1, 1:1:1 and so on, along up to `axes` axes.
std::vector<Step> leaps_of(const Moves& moves, int axes);

/// Which halves of a queen a piece has; at least one is set.
struct QueenParts {
  bool rook = false;
  bool bishop = false;
};

/// Has a value when the moves are exactly a line-rook's, a line-bishop's or a line-queen's.
std::optional<QueenParts> as_line_piece(const Moves& moves);
/// Has a value when the moves are exactly a hyper-rook's, a hyper-bishop's or a hyper-queen's, so k >= 3.
std::optional<QueenParts> as_hyper_piece(const Moves& moves);

/// Whether the moves are exactly a line-rook's or a hyper-rook's.
bool is_rook(const Moves& moves);

/// The m of the paper's Lemma 2.1: the piece attacks about n^m cells. Leaps and predicates count as 0.
int attack_dimension(const Moves& moves, int k);
/// The exponent of n in the default p in k dimensions, if the piece has one.
std::optional<int> default_p_exponent(const Moves& moves, int k);

/// This is 1 for a step that passes over no cell of its line.
Integer step_gcd(const Step& step);
/// How many displacements a step stands for in k dimensions.
Integer count_directions(const Step& step, int k);
/// Those displacements, each with k coordinates. The caller bounds their number.
std::vector<Displacement> directions_of(const Step& step, int k);
/// The `Step` that a displacement is one direction of.
Step without_orientation(Displacement displacement);
/// The steps of the rays, and of the riders in each direction. The caller bounds their number.
std::vector<Displacement> ridden_directions(const Moves& moves, int k);
Displacement opposite(Displacement displacement);

}  // namespace safesquares
