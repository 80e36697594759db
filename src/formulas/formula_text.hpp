// Formulas as factored text with explicit * and ^, which `check`, GP and SymPy all read.
#pragma once

#include <string>
#include <vector>

#include "formulas/quasi_polynomial.hpp"
#include "polytopes/exponential_sum.hpp"

namespace safesquares::formulas {

/// As "n*(n - 1)*(n - 2)*(3*n - 1)/6". Only a / outside all brackets starts the denominator.
std::string text_in_n(const Polynomial& top, const std::vector<Polynomial>& divisors, const Context& context);

/// As "2*((d - 1)*exp(-d) + exp(-2*d))/d^2".
std::string text_in_d(const polytopes::ExponentialSum& sum, const Context& context);

}  // namespace safesquares::formulas
