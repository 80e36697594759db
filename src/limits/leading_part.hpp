// The part of a piece that decides its limits, found from its moves alone. Parts that reach fewer cells by a
// factor of n leave the limits alone: riders beside hyperplanes, and leapers and kings beside either.
#pragma once

#include <string>
#include <vector>

#include "board/moves.hpp"
#include "safesquares/limit.hpp"

namespace safesquares {

/// Lines, or hyperplanes, that have the same size through every cell.
struct UniformLines {
  /// The cells of one line, times p/N at density 1.
  Rational size;
  Integer count = 1;
  /// The piece reaches the cells whose distance along the line one of these divides.
  std::vector<Integer> multiples = {1};
};

struct LeadingPart {
  enum class Kind {
    uniform,       ///< Rooks, and whatever has a limit on a torus.
    riders,        ///< On a box, with some step along two axes or more.
    hyper_bishop,  ///< On a box, perhaps with a hyper-rook.
    leapers,       ///< Leapers and kings alone.
    unknown,
    none,
  };
  Kind kind = Kind::uniform;
  /// For `uniform`, and for the hyper-rook beside a hyper-bishop.
  std::vector<UniformLines> lines = {};
  /// For `unknown` and `none`: why there is no limit to give.
  std::string reason = {};

  /// The cells that `lines` reach, in the units of their sizes.
  Rational uniform_attackers() const;
};

/// For the sides n in the class. Throws `InputError` if the family does not say how many pieces there are.
LeadingPart leading_part(const CubeFamily& family, const Piece& piece, const ResidueClass& n_class = {});

}  // namespace safesquares
