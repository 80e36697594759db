// Quantities as proven functions of the side n, or of the density d.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/limit.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// For every n >= `from` in `n_class`, the quantity is a quotient of two polynomials. Where p grows with n,
/// it is instead made of binomials or powers.
struct FormulaRow {
  /// The formula's value, whether or not it holds there. Throws `InputError` at a pole, and
  /// `TooLargeError` for binomials or powers of millions of digits.
  Rational at(const Integer& n) const;

  ResidueClass n_class;
  /// The least n from which the formula holds. It need not be in the class.
  Integer from;
  /// The coefficients of 1, n, n^2 and so on. The two have no common factor, and the denominator is monic.
  /// Both are empty where p grows.
  std::vector<Rational> numerator;
  std::vector<Rational> denominator;
  /// Factored, as "n*(n - 1)*(n - 2)*(3*n - 1)/6", which `check`, GP and SymPy read.
  std::string text;
};

struct FormulaOptions {
  int k = 2;
  /// The number of pieces, for the quantities that place some. By default it is the piece's own, as n for
  /// rooks.
  std::optional<Integer> p = {};
  bool torus = false;
  /// For the quantities of one cell.
  Cell cell = {};
  /// In place of `p`, a formula in n and k, as "floor(n^2/3)".
  std::string growing_p = {};
  /// In place of `torus`, a flag for each axis that says whether it wraps.
  std::vector<bool> wraps = {};
  /// Linear inequalities that say which cells the boards keep, as "x+y<=n+1". See `Board::where`.
  std::string where = {};
  /// For "mean-attacked" and its kin, the number of pieces that attack a cell.
  std::optional<Integer> attacked = {};
};

/// A quantity of claims files, such as "peaceful" or "mean", on the cubes of every side: one row for each
/// residue of the least period. Throws `InputError` where no formula can be proven.
std::vector<FormulaRow> formula(std::string_view quantity, const Piece& piece,
                                const FormulaOptions& options = {}, const Model& model = {},
                                const Context& context = {});

/// "limit" or "limit-scaled-variance" as a function of d, such as "exp(-2*d)". The family's density is not
/// used. Leapers and kings on distinct cells have a limit only for d <= 1. Throws `InputError` where no
/// closed form is known.
std::string formula_in_d(std::string_view quantity, const CubeFamily& family, const Piece& piece,
                         const Model& model = {}, const Context& context = {});

}  // namespace safesquares
