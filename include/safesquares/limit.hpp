#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/closed_form.hpp"
#include "safesquares/context.hpp"
#include "safesquares/decimal.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// The cubes of every side n in k dimensions, each with p = floor(d x the piece's default p) pieces.
class CubeFamily {
 public:
  /// At density 1.
  explicit CubeFamily(int k = 2);
  /// Throws `InputError` for a negative density.
  CubeFamily with_density(const Rational& d) const;
  CubeFamily as_torus() const;

  int dimension() const { return k_; }
  const Rational& density() const { return density_; }
  bool is_torus() const { return torus_; }

  Board board(const Integer& n) const;
  /// p at side n. Throws `InputError` if the piece has no default p.
  Integer piece_count(const Piece& piece, const Integer& n) const;

 private:
  int k_;
  Rational density_ = 1;
  bool torus_ = false;
};

/// The sides n with one remainder.
class ResidueClass {
 public:
  /// Every n.
  ResidueClass() = default;
  /// Reduces the residue. Throws `InputError` for a modulus below 1.
  ResidueClass(const Integer& residue, const Integer& modulus);
  /// Reads "all" or "1 mod 2".
  static ResidueClass parse(std::string_view text);

  const Integer& residue() const { return residue_; }
  const Integer& modulus() const { return modulus_; }
  bool contains(const Integer& n) const;
  /// "all", or as "1 mod 2".
  std::string str() const;

  friend bool operator==(const ResidueClass&, const ResidueClass&) = default;

 private:
  Integer residue_ = 0;
  Integer modulus_ = 1;
};

struct Limit {
  /// Empty where no closed form is known.
  std::optional<ClosedForm> exact;
  Decimal decimal;
};

/// The limit of the mean as n grows. Without `digits` it has 20, or as many as are in reach; digits that are
/// asked for and out of reach are a `TooLargeError`. Throws `InputError` where no limit exists or is known.
Limit limit(const CubeFamily& family, const Piece& piece, std::optional<int> digits = {},
            const Model& model = {}, const Context& context = {});

/// The mean has the term coefficient / n^order when n is in `n_class`.
struct ExpansionTerm {
  int order = 0;
  ResidueClass n_class;
  ClosedForm coefficient;
};

/// The asymptotic expansion of the mean through 1/n^terms, for rooks and line pieces. It ascends by order and
/// then by residue, and each order has the least modulus that decides its coefficient.
std::vector<ExpansionTerm> expansion(const CubeFamily& family, const Piece& piece, int terms,
                                     const Model& model = {}, const Context& context = {});

}  // namespace safesquares
