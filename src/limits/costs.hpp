// The costs of the arithmetic that the limits share, and a way to pay for an enclosure only once.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "base/integers.hpp"
#include "base/plan.hpp"
#include "base/unit_costs.hpp"
#include "base/value.hpp"

namespace safesquares {

/// About how many bits a power of the fraction gains with each factor.
inline double fraction_bits(const Rational& value) {
  return static_cast<double>(bit_length(numerator(value)) + bit_length(denominator(value)) - 1);
}

/// The time for one product and sum of fractions with about so many bits.
inline double fraction_step_seconds(double bits) {
  const double limbs = bits / 64;
  return (0.4 + 0.15 * limbs + 0.01 * std::pow(limbs, 1.6)) * seconds_per::fraction_operation;
}

/// The cost of enclosing so many exponentials to so many digits.
inline Cost closed_form_rounding_cost(double terms, int digits) {
  return {
      terms * (seconds_per::elementary_function + 2 * std::pow(digits, 1.5) * seconds_per::word_operation),
      (100 + terms) * digits};
}

/// Returns the same value, which is enclosed once at `least` bits, and again only when more are asked for.
/// Several columns of a row round the same number. Only one thread may use it.
inline Real remembered(Real value, Precision least) {
  const auto held = std::make_shared<std::pair<Precision, Interval>>();
  value.enclose = [held, least, inner = std::move(value.enclose)](Precision precision) {
    if (precision > held->first) {
      const Precision bits = held->first == 0 ? std::max(precision, least) : precision + least;
      *held = {bits, inner(bits)};
    }
    return held->second;
  };
  return value;
}

}  // namespace safesquares
