// The costs of the arithmetic on fractions and closed forms that the limits share.
#pragma once

#include <cmath>

#include "base/integers.hpp"
#include "base/plan.hpp"
#include "base/unit_costs.hpp"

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

}  // namespace safesquares
