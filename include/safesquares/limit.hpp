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

/// The cubes of every side n in k dimensions, or the boxes of one shape, with N cells. Each has p =
/// floor(dN/n) line pieces or riders, floor(dn) hyper pieces, or floor(dN) leapers or kings.
class CubeFamily {
 public:
  /// At density 1. Leapers and kings have no default, and need `with_density`.
  explicit CubeFamily(int k = 2);
  /// Throws `InputError` for a negative density.
  CubeFamily with_density(const Rational& d) const;
  CubeFamily as_torus() const;
  /// The boxes with sides shape[0] n, shape[1] n, and so on. This sets k. Throws `InputError` for fewer than
  /// two entries, or one below 1.
  CubeFamily with_shape(std::vector<Integer> shape) const;

  int dimension() const { return static_cast<int>(shape_.size()); }
  const Rational& density() const { return density_; }
  bool has_given_density() const { return density_given_; }
  bool is_torus() const { return torus_; }
  /// For cubes, k ones.
  const std::vector<Integer>& shape() const { return shape_; }

  Board board(const Integer& n) const;
  /// p at side n. Throws `InputError` if the piece has no default p.
  Integer piece_count(const Piece& piece, const Integer& n) const;

 private:
  std::vector<Integer> shape_;
  Rational density_ = 1;
  bool density_given_ = false;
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

/// The limit of p times the variance of the safe proportion. Digits and errors are as for `limit`.
Limit limit_scaled_variance(const CubeFamily& family, const Piece& piece, std::optional<int> digits = {},
                            const Model& model = {}, const Context& context = {});

/// The mean has the term coefficient / n^order when n is in `n_class`.
struct ExpansionTerm {
  int order = 0;
  ResidueClass n_class;
  ClosedForm coefficient;
};

/// The asymptotic expansion of the mean through 1/n^terms, for rooks and line pieces on cubes. It ascends by
/// order and then by residue, and each order has the least modulus that decides its coefficient.
std::vector<ExpansionTerm> expansion(const CubeFamily& family, const Piece& piece, int terms,
                                     const Model& model = {}, const Context& context = {});

}  // namespace safesquares
