// Rows of the form quantity, labels, exact, decimal, for any quantity of the catalogue.
#pragma once

#include <functional>

#include "app/queries/command.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {

/// Which forms of a value the request needs.
struct ValueStyle {
  explicit ValueStyle(const Arguments& arguments);

  int digits;
  /// If not, a value with fewer digits in reach gets as many as are quick.
  bool digits_given;
  /// False under `--decimal-only`, and when `--columns` leaves the fraction out.
  bool exact;
  bool decimal;
  /// Whether `--expect` will judge the rows.
  bool judged;
};

/// Sets `quantity`, `exact` and `decimal`, and keeps the answer for `--expect`.
void set_answer(Record& record, const Answer& answer, const ValueStyle& style, const Context& context);

/// Sets further fields of a row, given its value.
using ExtendRow = std::function<void(Record&, const Value&, const Context&)>;

/// The job of one row.
Job value_job(const Quantity& quantity, const Question& question, ValueStyle style, const Context& context,
              ExtendRow extend = {});

/// A row for each question of the request.
Query value_query(const Quantity& quantity, const Sweep& sweep, const Arguments& arguments,
                  const Context& context);

/// Rounding a fraction: one long division, and one conversion to digits.
Cost rounding_cost(int digits);

}  // namespace safesquares
