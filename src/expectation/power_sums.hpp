// Faulhaber's polynomials S_r(x) = 0^r + 1^r + ... + (x-1)^r.
#pragma once

#include <vector>

#include "safesquares/numbers.hpp"

namespace safesquares {

/// S_r for r = 0, 1, 2, ... in turn.
class PowerSums {
 public:
  /// Entry m is the coefficient of x^m, up to m = r + 1.
  const std::vector<Rational>& coefficients() const { return coefficients_; }

  /// S_r is r times the integral of S_(r-1), plus the multiple of x that makes S_r(1) zero.
  void advance() {
    const std::size_t r = coefficients_.size() - 1;
    coefficients_.insert(coefficients_.begin(), Rational(0));
    for (std::size_t m = 2; m < coefficients_.size(); ++m) {
      coefficients_[m] = coefficients_[m] * r / m;
      coefficients_[1] -= coefficients_[m];
    }
  }

 private:
  std::vector<Rational> coefficients_{Rational(0), Rational(1)};
};

}  // namespace safesquares
