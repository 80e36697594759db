// One question, whoever asks it: the command line, a claims file, the paper or Python.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board/problem.hpp"
#include "questions/army_text.hpp"
#include "safesquares/limit.hpp"
#include "safesquares/tilings.hpp"

namespace safesquares {

struct Question {
  Piece piece;
  int k = 2;
  Rational d = 1;
  /// Only a density that was given says how many leapers or kings there are.
  bool density_given = false;
  Model model = {};
  bool torus = false;

  /// Empty for a limit. The board already wraps if it should.
  std::optional<Board> board = {};
  std::optional<Integer> p = {};
  /// p was given as a number, and not by the density.
  bool p_given = false;
  /// A count is the total over every p.
  bool any_p = false;
  /// Empty unless the question is about one cell.
  Cell cell = {};
  /// Where not empty, only the cells whose rings end in these distances count.
  Ring ring = {};
  /// For tours and tilings: the cells that are removed.
  std::vector<Cell> without = {};
  /// For open tours: where not empty, their first cell.
  Cell start = {};

  /// For a limit: the proportions of the sides, or nothing for cubes.
  std::vector<Integer> shape = {};
  /// For a limit: the coefficient of 1/n^order, for n in a class.
  int order = 0;
  ResidueClass n_class = {};

  /// Where an army was given, `piece` is the union of its kinds and `p` their total. So an army of one kind
  /// is an ordinary question, which blocking does not change: the blocker attacks in its turn.
  std::vector<ArmyPart> army = {};
  bool blocking = false;
  /// In place of p: the chance that a cell holds a piece. May use n and k.
  std::optional<Expression> coin = {};

  /// The pieces on the board, without the removed cells. It has no pieces if there is no p.
  Problem problem() const;
  bool is_mixed() const { return army.size() > 1; }
  /// On the board. Throws `InputError` unless it is from 0 to 1.
  Rational coin_chance() const;
  /// The `piece` and `model` columns.
  std::string piece_name() const;
  std::string model_name() const;

  /// The p that the density gives on the board, which may exceed N. Throws `InputError` if there is none.
  Integer p_at_density() const;
  /// What formulas about it may use: k, and where they have a meaning n, p and d.
  Bindings bindings() const;
  /// For messages, as "line-queen at k = 2, n = 8, p = 8".
  std::string str() const;
};

/// As "own-cell-ignored+blocking+coin:1/2". An empty `coin` is none.
std::string full_model_name(const Model& model, bool torus, bool blocking, const std::string& coin);

/// Tiles stand in a question as a piece that has their name, and no moves.
Piece as_piece(const Tiles& tiles);

/// As "1x2".
std::string shape_name(const std::vector<Integer>& shape);

}  // namespace safesquares
