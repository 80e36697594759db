#include "limits/series.hpp"

#include <algorithm>

#include "base/integers.hpp"

namespace safesquares {
namespace {

/// sum += factor x left x right, for polynomials: the sum grows as needed.
void add_polynomial_product(Series& sum, const Rational& factor, const Series& left, const Series& right,
                            const Context& context) {
  if (left.empty() || right.empty()) return;
  sum.resize(std::max(sum.size(), left.size() + right.size() - 1));
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (left[i] == 0) continue;
    context.throw_if_stopped();
    add_shifted(sum, factor * left[i], right, i);
  }
}

}  // namespace

void add_shifted(Series& sum, const Rational& factor, const Series& term, std::size_t shift) {
  if (factor == 0) return;
  for (std::size_t j = 0; j < term.size() && shift + j < sum.size(); ++j) {
    if (term[j] != 0) sum[shift + j] += factor * term[j];
  }
}

Series series_product(const Series& left, const Series& right, std::size_t length) {
  Series product(length);
  for (std::size_t i = 0; i < left.size(); ++i) add_shifted(product, left[i], right, i);
  return product;
}

Series series_quotient(Series dividend, const Series& divisor) {
  for (std::size_t j = 0; j < dividend.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) dividend[j] -= dividend[i] * divisor[j - i];
    dividend[j] /= divisor[0];
  }
  return dividend;
}

Series exponential_series(const Rational& rate, std::size_t length) {
  Series series(length, Rational(1));
  for (std::size_t j = 1; j < length; ++j) series[j] = series[j - 1] * rate / j;
  return series;
}

PolynomialSeries series_product(const PolynomialSeries& left, const PolynomialSeries& right,
                                const Context& context) {
  PolynomialSeries product(left.size());
  for (std::size_t j = 0; j < product.size(); ++j) {
    for (std::size_t i = 0; i <= j; ++i)
      add_polynomial_product(product[j], 1, left[i], right[j - i], context);
  }
  return product;
}

PolynomialSeries series_exponential(const PolynomialSeries& exponent, const Context& context) {
  // E' = f' E, term by term.
  PolynomialSeries result(exponent.size());
  result[0] = {Rational(1)};
  for (std::size_t j = 1; j < result.size(); ++j) {
    for (std::size_t i = 1; i <= j; ++i) {
      add_polynomial_product(result[j], Rational(i) / j, exponent[i], result[j - i], context);
    }
  }
  return result;
}

}  // namespace safesquares
