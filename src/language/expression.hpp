// The one language for the numbers and formulas that users type. docs/expressions.md describes it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "language/number.hpp"
#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

using Bindings = std::map<std::string, Rational, std::less<>>;

/// Proven bounds, which need not be the least. For n >= `from` >= 0, on each residue class modulo the period,
/// an expression is either undefined at every n, or equal at every n to one quotient of polynomials of at
/// most these degrees. Their coefficients may be irrational or complex.
struct QuasiPolynomialShape {
  Integer period;
  Integer from;
  int numerator_degree = 0;
  int denominator_degree = 0;
  /// The like of `from` for some of its parts. A condition such as n == 10^9 changes just below one.
  std::vector<Integer> thresholds = {};
};

/// Copies are cheap, and safe to share between threads.
class Expression {
 public:
  /// Throws `InputError` for malformed or too deeply nested text.
  static Expression parse(std::string_view text);

  /// The next way to read the same text, as (1/2)*n for `1/2 n`, or floor(n/2) for `[n/2]`. Empty if there is
  /// none. Few texts have more than two readings; asking each reading in turn gives them all.
  std::optional<Expression> other_reading() const;
  /// With explicit operators and only the brackets that are needed. It parses to the same value.
  std::string str() const;

  /// Whether the variable occurs outside a sum or product that binds it.
  bool uses(std::string_view variable) const;
  /// Throws `InputError` if it uses a variable that is not bound.
  void check_variables(const Bindings& bindings) const;
  /// Throws `InputError` if it has both scientific notation and e or exp, as (7e-20)/e^2 has.
  void check_unambiguous() const;
  /// Throws `InputError` if two readings have different values here.
  void check_readings_agree(const Bindings& bindings, const Context& context = {}) const;

  /// The literal, where the whole text is one literal with an optional sign.
  std::optional<Literal> literal() const;
  /// The unreduced parts, where the whole text is a/b in digits with b > 0. Spares the gcd of long parts.
  std::optional<std::pair<Integer, Integer>> written_fraction() const;

  /// Throws `InputError` for an unbound variable or an undefined value, as 1/0, and `TooLargeError`, at
  /// once, for a value or a sum past the language's limits.
  Number evaluate(const Bindings& bindings = {}, const Context& context = {}) const;
  /// Also throws `InputError` for an irrational value, and where two readings differ.
  Rational rational(const Bindings& bindings = {}, const Context& context = {}) const;
  /// Also throws `InputError` for a value that is not whole.
  Integer integer(const Bindings& bindings = {}, const Context& context = {}) const;
  /// Evaluates it, and returns the work that was counted. No clock is read.
  double seconds_to_evaluate(const Bindings& bindings, const Context& context) const;

  /// As a function of the variable, at whole numbers. Empty if no shape can be proven in a few seconds of
  /// counted work, as for 2^n and n!. Throws `InputError` if another variable is not bound.
  std::optional<QuasiPolynomialShape> shape_in(std::string_view variable, const Bindings& bindings = {},
                                               const Context& context = {}) const;

  struct Tree;

 private:
  std::shared_ptr<const Tree> tree_;
};

}  // namespace safesquares
