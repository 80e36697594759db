// Splits a polynomial into factors, for printing.
#pragma once

#include <utility>
#include <vector>

#include "formulas/quasi_polynomial.hpp"

namespace safesquares::formulas {

struct Factors {
  /// Multiplies by a polynomial, which must not be 0. Factors of high degree or with huge coefficients may
  /// stay together, but the product is always exact.
  void multiply(Polynomial polynomial, const Context& context);

  Rational constant = 1;
  /// With their exponents, by ascending degree. Each has coprime whole coefficients, and a positive leading
  /// one.
  std::vector<std::pair<Polynomial, int>> powers;
};

/// Monic. One of the two must not be 0.
Polynomial common_factor(Polynomial left, Polynomial right);

}  // namespace safesquares::formulas
