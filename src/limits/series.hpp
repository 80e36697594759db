// Polynomials and truncated power series with exact coefficients.
#pragma once

#include <vector>

#include "base/plan.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// Entry j is the coefficient of the j-th power.
using Series = std::vector<Rational>;
/// A series in 1/n whose coefficients are polynomials in another variable.
using PolynomialSeries = std::vector<Series>;

/// sum += factor x term x variable^shift. The sum keeps its length, so higher powers are dropped.
void add_shifted(Series& sum, const Rational& factor, const Series& term, std::size_t shift);
/// The first `length` terms of the product.
Series series_product(const Series& left, const Series& right, std::size_t length);
/// As long as the dividend. The divisor is no shorter, and does not start with zero.
Series series_quotient(Series dividend, const Series& divisor);
/// The first `length` terms of exp(rate x variable).
Series exponential_series(const Rational& rate, std::size_t length);

/// Both have the same length, as has the product.
PolynomialSeries series_product(const PolynomialSeries& left, const PolynomialSeries& right,
                                const Context& context);
/// The exponential of all but the constant term.
PolynomialSeries series_exponential(const PolynomialSeries& exponent, const Context& context);

}  // namespace safesquares
