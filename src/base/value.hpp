// The value of any quantity: a fraction, a closed form in e, or a number known only through enclosures.
#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "base/real.hpp"

namespace safesquares {

/// What a caller needs of a value, so that no more is computed.
struct Want {
  /// The fraction or closed form, and not only enclosures.
  bool exact = false;
  /// The cost of a plan includes one enclosure to this many digits. More may be asked for later.
  int digits = default_digits;
  /// It will be rounded to a `Decimal`, so a value that is too small for one can be refused at once.
  bool rounded = false;
};

/// Copies are cheap, however long the fraction.
class Value {
 public:
  /// Zero.
  Value() : Value(Rational()) {}
  explicit Value(Rational fraction);
  explicit Value(const Integer& whole) : Value(Rational(whole)) {}
  /// A form without exponentials becomes a fraction.
  explicit Value(ClosedForm form);
  explicit Value(Real real);

  /// Null unless the value is held in this form.
  const Rational* fraction() const { return std::get_if<Rational>(held_.get()); }
  const ClosedForm* form() const { return std::get_if<ClosedForm>(held_.get()); }
  bool is_exact() const { return fraction() != nullptr || form() != nullptr; }
  /// A fraction too, as a closed form. Empty unless the value is exact.
  std::optional<ClosedForm> closed_form() const;

  Real real() const;

  /// offset + scale x this.
  Value affine(const Rational& scale, const Rational& offset = 0) const;
  /// Correctly rounded. Throws `TooLargeError` if the rounding cannot be proven.
  Decimal decimal(int digits, const Context& context) const;

 private:
  using Held = std::variant<Rational, ClosedForm, Real>;
  std::shared_ptr<const Held> held_;
};

}  // namespace safesquares
