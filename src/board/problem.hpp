// What every question about a finite board starts from: the board, the pieces, and how they are placed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "board/model_rules.hpp"
#include "board/moves.hpp"
#include "board/symmetry.hpp"

namespace safesquares {

/// A set of kinds, with a bit for each.
using KindSet = std::uint32_t;
inline constexpr std::size_t max_kinds = 12;

/// Pieces of one kind are alike.
struct Kind {
  Piece piece;
  Integer count;
};

/// An army on a board. A single kind of piece is an army of one kind. The fields depend on each other, so a
/// changed problem is made by a constructor or a `with_` function.
struct Problem {
  /// Throws `InputError` if the pieces do not fit the board, or blocking has no meaning. Several kinds
  /// are a `TooLargeError` from 2^62 cells on.
  Problem(Board on, std::vector<Kind> army, const Model& rules, bool blocked = false);
  Problem(Board on, const Piece& piece, const Integer& pieces, const Model& rules);
  /// No pieces, for a question about attackers alone.
  Problem(Board on, const Piece& piece, const Model& rules);

  /// The same single kind, with another number of pieces. The caller sees to it that they fit.
  Problem with_p(const Integer& pieces) const;
  Problem with_model(const Model& rules) const;
  /// The same single kind, with each cell holding a piece by this chance.
  Problem with_coin(const Rational& chance) const;

  Features features() const;
  /// The symmetries that the board and the pieces share.
  Group group() const;

  bool has_several_kinds() const { return kinds.size() > 1; }
  KindSet all_kinds() const { return (KindSet{1} << kinds.size()) - 1; }
  /// The count of each kind, for a problem whose board has a `Grid`.
  std::vector<std::int64_t> counts() const;

  /// Whether the pieces are an ordered list of cells that may repeat, and not a set of cells.
  bool independent() const { return shares_cells(model.placement()); }
  Integer max_occupied() const;
  /// C(N,p) times the ways to deal out the kinds, or N^p for independent pieces. The caller bounds its size.
  Integer placements() const;
  /// About its logarithm to base 2.
  double placement_bits() const;

  Board board;
  std::vector<Kind> kinds;
  Model model;
  /// Whether a rider attacks only up to the first occupied cell among its steps, that one included. It is
  /// never set for a single kind, which it does not affect: the blocker attacks in its turn.
  bool blocking = false;
  /// If set, this chance decides for each cell whether it holds a piece, and p is 0.
  std::optional<Rational> coin;

  /// The union of the kinds' moves, and the total of their counts.
  Moves moves;
  Integer p;
};

/// Throws `InputError` where blocking has no meaning.
void check_blocking(const Piece& piece, int k, bool wraps, const Model& model);

/// 2^bits, for estimates: it stops short of infinity.
double count_from_bits(double bits);
/// About log2 C(n, r), for 0 <= r <= n.
double binomial_bits(double n, double r);

}  // namespace safesquares
