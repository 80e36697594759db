#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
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
/// floor(dN/n) line pieces or riders, floor(dn) hyper pieces or planes, floor(dN/n^M) other flats, or
/// floor(dN) leapers or kings.
class CubeFamily {
 public:
  /// At density 1. Leapers and kings have no default, and need `with_density`.
  explicit CubeFamily(int k = 2);
  /// Throws `InputError` for a negative density.
  CubeFamily with_density(const Rational& d) const;
  CubeFamily as_torus() const;
  /// Takes a flag for each axis, which says whether it wraps.
  CubeFamily with_wrapping(std::vector<bool> wraps) const;
  /// The boxes with sides shape[0] n, shape[1] n, and so on. This sets k. Throws `InputError` for fewer than
  /// two entries, or one below 1, or if a cylinder would change its k.
  CubeFamily with_shape(std::vector<Integer> shape) const;

  int dimension() const { return static_cast<int>(shape_.size()); }
  const Rational& density() const { return density_; }
  bool has_given_density() const { return density_given_; }
  bool is_torus() const;
  const std::vector<bool>& wraps() const { return wraps_; }
  /// For cubes, k ones.
  const std::vector<Integer>& shape() const { return shape_; }

  Board board(const Integer& n) const;
  /// p at side n. Throws `InputError` if the piece has no default p.
  Integer piece_count(const Piece& piece, const Integer& n) const;

 private:
  std::vector<Integer> shape_;
  std::vector<bool> wraps_;
  Rational density_ = 1;
  bool density_given_ = false;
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

/// The same for the cells with exactly `attacked` pieces on their attackers.
Limit limit_attacked(const CubeFamily& family, const Piece& piece, const Integer& attacked,
                     std::optional<int> digits = {}, const Model& model = {}, const Context& context = {});

/// The limit of p times the variance of the safe proportion. Digits and errors are as for `limit`.
Limit limit_scaled_variance(const CubeFamily& family, const Piece& piece, std::optional<int> digits = {},
                            const Model& model = {}, const Context& context = {});

/// A bound is a decimal that was rounded away from the limit. Below exp(-10^18), where there are no decimals,
/// it is a closed form.
using LimitBound = std::variant<Decimal, ClosedForm>;

/// It is proven that lower <= limit <= upper.
struct LimitBounds {
  LimitBound lower;
  LimitBound upper;
};

/// Bounds the limit of the mean, to at most `digits` digits, or 20. This reaches further than `limit`:
/// hyper-bishops and hyper-queens have bounds at every k and density. Theirs have only the digits that take a
/// moment, or a few seconds if `digits` is given, and may be far apart.
LimitBounds limit_bounds(const CubeFamily& family, const Piece& piece, std::optional<int> digits = {},
                         const Model& model = {}, const Context& context = {});

/// Bounds the limit of p times the variance, wherever `limit_scaled_variance` reaches.
LimitBounds limit_scaled_variance_bounds(const CubeFamily& family, const Piece& piece,
                                         std::optional<int> digits = {}, const Model& model = {},
                                         const Context& context = {});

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

/// A term of the expansion whose coefficient may be known only by its digits.
struct ExpansionCoefficient {
  int order = 0;
  ResidueClass n_class;
  /// Empty where no closed form is known.
  std::optional<ClosedForm> exact;
  Decimal decimal;
};

/// The terms of `expansion`, in the same order, and also those of hyper-bishops and hyper-queens at k = 3.
std::vector<ExpansionCoefficient> expansion_coefficients(const CubeFamily& family, const Piece& piece,
                                                         int terms, int digits = default_digits,
                                                         const Model& model = {},
                                                         const Context& context = {});

struct RemainderOptions {
  /// The least side n.
  Integer from = 1;
  /// The last order of the expansion. With 0, the mean is compared with its limit.
  int order = 0;
  ResidueClass n_class = {};
};

/// A constant C, rounded up to four digits. For every n >= `from` in the class whose board has room for its
/// pieces, the mean is proven to differ from its expansion up to the order by at most C / n^(order + 1).
/// Throws `InputError` for an order that is not known.
Decimal remainder_bound(const CubeFamily& family, const Piece& piece, const RemainderOptions& options = {},
                        const Model& model = {}, const Context& context = {});

}  // namespace safesquares
