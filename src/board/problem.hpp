// What every question about placements starts from.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "board/model_rules.hpp"
#include "board/moves.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

struct PlacementProblem {
  /// Throws `InputError` if the piece or the p pieces do not fit the board.
  PlacementProblem(Board on, const Piece& piece, Integer pieces, const Model& rules);

  /// Whether the pieces are an ordered list of cells that may repeat, and not a set of cells.
  bool independent() const {
    switch (model.placement()) {
      case Placement::distinct:
        return false;
      case Placement::independent:
        return true;
    }
    unknown_enumerator();
  }
  /// The most cells that can be occupied.
  Integer most_occupied() const;
  /// C(N,p), or N^p for independent pieces. The caller bounds its size.
  Integer placements() const;
  /// About its logarithm to base 2.
  double placement_bits() const;

  Board board;
  Moves moves;
  Integer p;
  Model model;
};

/// 2^bits, for estimates: it stops short of infinity.
double count_from_bits(double bits);
/// About log2 C(n, r), for 0 <= r <= n.
double binomial_bits(double n, double r);

}  // namespace safesquares
