// Compares claims with one true value. A claim holds only by exact arithmetic, or by an enclosure that lies
// wholly among the numbers that its digits allow.
#pragma once

#include <optional>

#include "questions/claims/claim.hpp"
#include "questions/claims/true_value.hpp"
#include "safesquares/check.hpp"
#include "safesquares/table.hpp"

namespace safesquares::claims {

/// Throws `InputError` unless it is from 0 to below 1.
void check_tolerance(const Rational& tolerance);

class Comparison {
 public:
  /// An approximate claim may be off by the share `tolerance` of the true value.
  Comparison(const Value& truth, DigitsToTry digits, Rational tolerance, const Context& context);

  ClaimVerdict judge(const ClaimedValue& claim, const Bindings& bindings);
  /// The significant digits to which the last claim is known to agree, if it did not hold.
  int agreeing_digits() const { return agreeing_digits_; }
  /// Whether a claim needed the true fraction, and that was too large to form.
  bool lacks_fraction() const { return lacks_fraction_; }

  /// The exact value if it is wanted, at hand and short enough to read; else up to `digits` proven digits.
  /// Empty where not one is proven.
  Field shown(bool exact, int digits);
  int first_digits() const { return digits_.first; }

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

  /// The true value, once it is at hand in an exact form.
  std::optional<Number> exact_;
  Real real_;
  DigitsToTry digits_;
  Rational tolerance_;
  const Context& context_;
  Interval enclosure_;
  int enclosed_digits_ = 0;
  int agreeing_digits_ = 0;
  bool lacks_fraction_ = false;
};

}  // namespace safesquares::claims
