// One point of a sweep.
#pragma once

#include <optional>
#include <string>

#include "expression/expression.hpp"
#include "queries/record.hpp"
#include "safesquares/board.hpp"
#include "safesquares/model.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

struct Question {
  Piece piece;
  int k = 2;
  Rational d = 1;
  Model model = {};
  bool torus = false;
  /// Set where the sweep has that axis. The board already wraps if it should.
  std::optional<Board> board = {};
  std::optional<Integer> p = {};

  /// The cube of side n in this dimension, as a torus if need be.
  Board cube(const Integer& n) const;
  /// floor(d x the default p), which may exceed N. Throws `InputError` if there is no default.
  Integer p_at_density(const Board& on) const;

  /// The fields `piece`, `k`, `d` and `model`, and `n` and `p` where they are set.
  Record labels() const;
  /// For messages, as "line-queen at k = 2, n = 8, p = 8".
  std::string str() const;
};

/// k, and n on a cube: what the expressions in options may use.
Bindings bindings_of(const Board& board);

}  // namespace safesquares
