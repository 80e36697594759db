// Compares claims with one true value. A claim holds only by exact arithmetic, or by an enclosure that lies
// wholly among the numbers that its digits allow.
#pragma once

#include <optional>
#include <variant>

#include "claims/claim.hpp"
#include "claims/truth.hpp"
#include "safesquares/check.hpp"

namespace safesquares::claims {

/// Empty where not one digit is proven.
using Shown = std::variant<std::monostate, Rational, ClosedForm, Decimal>;

class Comparison {
 public:
  Comparison(Truth truth, const Context& context) : truth_(std::move(truth)), context_(context) {}

  ClaimVerdict judge(const ClaimedValue& claim, const Bindings& bindings);
  /// The significant digits to which the last claim is known to agree, if it did not hold.
  int agreeing_digits() const { return agreeing_digits_; }
  /// Whether a claim needed the true fraction, and that was too large to form.
  bool lacks_fraction() const { return lacks_fraction_; }

  /// The exact value if it is wanted, at hand and short enough to read; else up to `digits` proven digits.
  Shown shown(bool exact, int digits);

 private:
  ClaimVerdict judge_digits(const Literal& claim, bool cut_off);
  ClaimVerdict judge_exact(const Number& claim);
  /// For an exact claim, where the true fraction cannot be formed.
  ClaimVerdict judge_without_fraction(const Number& claim);
  /// Raises the precision until the enclosures part, or `most` digits agree.
  bool refuted_by_digits(const Number& claim, int most);
  /// Forms the fraction, where there is one within reach.
  bool settle();
  const Interval& enclosure(int digits);

  Truth truth_;
  const Context& context_;
  Interval enclosure_;
  int enclosed_digits_ = 0;
  int agreeing_digits_ = 0;
  bool lacks_fraction_ = false;
};

}  // namespace safesquares::claims
