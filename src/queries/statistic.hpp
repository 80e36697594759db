// Rows of the form quantity, labels, exact, decimal, as `mean` and `variance` write them.
#pragma once

#include <functional>
#include <optional>

#include "numbers/real.hpp"
#include "queries/sweep.hpp"

namespace safesquares {

/// Which forms of a value the request needs.
struct ValueStyle {
  explicit ValueStyle(const Arguments& arguments);

  int digits;
  /// False under `--decimal-only`, and when `--columns` leaves the fraction out.
  bool exact;
  bool decimal;
};

/// A number known as a fraction, or only through enclosures.
class Value {
 public:
  explicit Value(Rational exact) : exact_(std::move(exact)) {}
  explicit Value(Real real) : real_(std::move(real)) {}

  /// offset + scale x this.
  Value affine(const Rational& scale, const Rational& offset = 0) const;
  Field decimal(int digits, const Context& context) const;
  /// Sets `exact` and `decimal`.
  void write(Record& record, const ValueStyle& style, const Context& context) const;

 private:
  std::optional<Rational> exact_;
  Real real_;
};

struct Statistic {
  /// The `quantity` column.
  std::string_view quantity;
  /// One of the two is called, at once.
  std::function<Plan<Rational>()> plan_exact;
  std::function<Plan<Real>(int digits)> plan_real;
  /// The row shows offset + scale x the planned value.
  Rational scale = 1;
  Rational offset = 0;
  /// Sets further fields, given the planned value before it is scaled. Kept until the job runs.
  std::function<void(Record&, const Value&, const Context&)> add_fields = {};
};

Job statistic_job(const Question& question, const Statistic& statistic, const ValueStyle& style,
                  const Context& context);

/// Rounding a fraction: one long division, and one conversion to digits.
Cost rounding_cost(int digits);

/// What to try when a value in this style is out of reach.
std::string way_out_for(const ValueStyle& style);

}  // namespace safesquares
