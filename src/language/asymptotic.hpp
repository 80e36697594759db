// Functions of n and of summation indices, known up to a power of n as n grows; and with them the exact limit
// of a printed formula, derived from its text. This knows no chess, so it can check the `limit` command.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "language/expression.hpp"
#include "safesquares/closed_form.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::asymptotics {

/// A formula whose limit may exist, but does not follow from the rules here.
struct BeyondRules : InputError {
  explicit BeyondRules(const std::string& what) : InputError("no rule gives the limit of " + what) {}
};

/// A finite sum of terms c n^degree x^powers exp(offset + rates.x), plus O(n^error). Each x_i is an index
/// divided by n, and the error is uniform while they stay bounded. Operations throw `BeyondRules`.
class Asymptotic {
 public:
  explicit Asymptotic(const Rational& value = 0);
  static Asymptotic side();
  /// Returns x_i.
  static Asymptotic scaled_index(std::size_t i);
  /// Returns O(n^degree).
  static Asymptotic of_order(int degree);

  /// Returns the value, where it is exactly a fraction.
  std::optional<Rational> constant() const;
  /// The value is O(n^degree). An exact zero has no degree.
  std::optional<int> degree() const;
  /// The exact factor of n^degree, which must lie above the error.
  Asymptotic coefficient(int degree) const;
  /// Returns nothing where the value grows without bound. No index may be left.
  std::optional<ClosedForm> limit() const;
  /// Whether a known term makes the value negative for all large n. No index may be left.
  bool ends_negative() const;

  friend Asymptotic operator+(Asymptotic left, const Asymptotic& right);
  friend Asymptotic operator*(const Asymptotic& left, const Asymptotic& right);
  friend Asymptotic operator-(const Asymptotic& left, const Asymptotic& right) {
    return left + Asymptotic(-1) * right;
  }
  Asymptotic power(int exponent) const;
  /// The leading term must be free of indices.
  Asymptotic reciprocal() const;
  /// The value must be 1 + O(1/n).
  Asymptotic log() const;
  /// The value must be affine in the indices, plus O(1/n).
  Asymptotic exp() const;

  // These three are for coefficients, which are exact and free of n.
  bool is_affine() const;
  Asymptotic with_index(std::size_t i, const Asymptotic& value) const;
  Asymptotic antiderivative(std::size_t i) const;

  /// The leading terms, as "48 n r exp(-6 + 2 r)". `names[i]` stands for x_i.
  std::string leading_text(std::span<const std::string> names) const;

 private:
  /// A term without its factor c.
  struct Monomial {
    int degree = 0;
    /// Neither map holds a zero.
    std::map<std::size_t, int> powers = {};
    std::map<std::size_t, Rational> rates = {};
    Rational offset = 0;

    bool operator<(const Monomial& other) const;
  };

  Asymptotic(Monomial monomial, const Rational& factor);
  void add_term(Monomial monomial, const Rational& factor);
  /// Estimates the work of multiplying it by one short term.
  double weight() const;
  /// The power series with these first coefficients, at a value that is O(1/n).
  Asymptotic inserted_in(std::span<const Rational> series) const;

  /// No factor is zero, and every degree lies above the error.
  std::map<Monomial, Rational> terms_;
  std::optional<int> error_;
};

struct FormulaLimit {
  ClosedForm value;
  /// The leading behaviour of each sum, product and ratio of binomials, from the inside out.
  std::vector<std::string> steps;
};

/// The bindings give the other variables. Throws `InputError` if the formula grows without bound, and
/// `BeyondRules` if the rules cannot tell.
FormulaLimit formula_limit(std::string_view formula, const Bindings& bindings);

/// The formula's leading terms as n grows.
Asymptotic formula_growth(std::string_view formula, const Bindings& bindings);

}  // namespace safesquares::asymptotics
