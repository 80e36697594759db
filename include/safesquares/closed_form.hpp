#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/decimal.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// A finite sum of terms c exp(x), with c and x rational. By the Lindemann-Weierstrass theorem two such
/// sums have the same value only if they have the same terms, so `==` compares values exactly.
class ClosedForm {
 public:
  struct Term {
    Rational coefficient;
    Rational exponent;
    friend bool operator==(const Term&, const Term&) = default;
  };

  /// Zero.
  ClosedForm() = default;
  explicit ClosedForm(const Rational& value);
  /// The sum of the terms, in any order.
  explicit ClosedForm(std::vector<Term> terms);
  static ClosedForm exp(const Rational& exponent);

  /// By descending exponent; no coefficient is zero.
  const std::vector<Term>& terms() const { return terms_; }

  /// As "-2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6)", which GP, Sage and SymPy read.
  std::string str() const;

  friend ClosedForm operator+(const ClosedForm& left, const ClosedForm& right);
  friend ClosedForm operator-(const ClosedForm& left, const ClosedForm& right);
  friend ClosedForm operator*(const ClosedForm& left, const ClosedForm& right);
  friend ClosedForm operator*(const Rational& factor, const ClosedForm& form);
  friend ClosedForm operator-(const ClosedForm& form);
  friend bool operator==(const ClosedForm&, const ClosedForm&) = default;

 private:
  std::vector<Term> terms_;
};

/// Rounds a closed form to `digits` proven significant digits, however much its terms cancel.
Decimal to_decimal(const ClosedForm& value, int digits = default_digits, const Context& context = {});

std::ostream& operator<<(std::ostream& out, const ClosedForm& value);

}  // namespace safesquares
