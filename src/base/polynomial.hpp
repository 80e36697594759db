// Polynomials and truncated power series in one variable, and the calculus of forward differences.
//
// A series is a plain vector whose entry j is the coefficient of x^j, and whose length says where it is cut
// off. A `Polynomial` is exact, and as long as it needs to be. Where a function takes a pointer to a context,
// it can be interrupted through that, unless it is null.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "safesquares/context.hpp"

namespace safesquares {

/// Adds factor * term * x^shift to a series. The sum keeps its length, so higher powers are dropped.
template <typename T>
void add_shifted(std::vector<T>& sum, const std::type_identity_t<T>& factor, const std::vector<T>& term,
                 std::size_t shift) {
  if (factor == 0) return;
  for (std::size_t j = 0; j < term.size() && shift + j < sum.size(); ++j) {
    if constexpr (std::is_same_v<T, Integer>) {
      mpz_addmul(raw(sum[shift + j]), raw(term[j]), raw(factor));
    } else if (term[j] != 0) {
      sum[shift + j] += factor * term[j];
    }
  }
}

/// The first `length` terms of the product of two series.
template <typename T>
std::vector<T> series_product(const std::vector<T>& left, const std::vector<T>& right, std::size_t length,
                              const Context* context = nullptr) {
  std::vector<T> product(length);
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (context != nullptr) context->throw_if_stopped();
    add_shifted(product, left[i], right, i);
  }
  return product;
}

/// The quotient is as long as the dividend. The divisor must be no shorter, and must not start with zero.
template <typename T>
std::vector<T> series_quotient(std::vector<T> dividend, const std::vector<T>& divisor,
                               const Context* context = nullptr) {
  for (std::size_t j = 0; j < dividend.size(); ++j) {
    if (context != nullptr) context->throw_if_stopped();
    for (std::size_t i = 0; i < j; ++i) dividend[j] -= dividend[i] * divisor[j - i];
    dividend[j] /= divisor[0];
  }
  return dividend;
}

/// The first `length` terms of exp(rate x).
template <typename T = Rational>
std::vector<T> exponential_series(const std::type_identity_t<T>& rate, std::size_t length) {
  std::vector<T> series(length, T(1));
  for (std::size_t j = 1; j < length; ++j) series[j] = series[j - 1] * rate / j;
  return series;
}

/// The sum of coefficients[j] x^j, by Horner's rule. An interval needs a zero that has its precision.
template <typename T, typename Number>
Number horner(const std::vector<T>& coefficients, const Number& x, Number zero) {
  for (std::size_t j = coefficients.size(); j-- > 0;) (zero *= x) += coefficients[j];
  return zero;
}

/// A polynomial whose coefficients are exact numbers. Division needs them to form a field.
template <typename T>
class Polynomial {
 public:
  static constexpr std::size_t all_terms = std::numeric_limits<std::size_t>::max();

  /// Makes zero.
  Polynomial() = default;
  /// Takes the coefficients from the constant term up.
  explicit Polynomial(std::vector<T> coefficients) : coefficients_(std::move(coefficients)) { trim(); }
  Polynomial(std::initializer_list<T> coefficients) : coefficients_(coefficients) { trim(); }
  static Polynomial monomial(std::size_t degree, const T& coefficient = T(1)) {
    Polynomial term;
    term.add_term(coefficient, degree);
    return term;
  }

  /// The coefficients run from the constant term up, and the last is not zero.
  const std::vector<T>& coefficients() const { return coefficients_; }
  /// The size is one more than the degree, and 0 for zero.
  std::size_t size() const { return coefficients_.size(); }
  bool is_zero() const { return coefficients_.empty(); }
  /// The power must be below `size()`.
  const T& operator[](std::size_t power) const { return coefficients_[power]; }
  const T& leading() const { return coefficients_.back(); }
  T at(const T& x) const { return horner(coefficients_, x, T()); }

  Polynomial derivative() const {
    std::vector<T> slopes;
    slopes.reserve(size());
    for (std::size_t j = 1; j < size(); ++j) slopes.emplace_back(coefficients_[j] * T(j));
    return Polynomial(std::move(slopes));
  }

  /// The polynomial with `inner` in the place of its variable.
  Polynomial composed_with(const Polynomial& inner) const {
    Polynomial result;
    for (std::size_t j = size(); j-- > 0;) {
      result = inner * result;
      result.add_term(coefficients_[j], 0);
    }
    return result;
  }

  /// Adds coefficient * x^power.
  void add_term(const T& coefficient, std::size_t power) {
    coefficients_.resize(std::max(size(), power + 1));
    coefficients_[power] += coefficient;
    trim();
  }

  /// Adds factor * other * x^shift, and keeps only the first `length` terms. `other` must be another object.
  void add_multiple(const T& factor, const Polynomial& other, std::size_t shift = 0,
                    std::size_t length = all_terms) {
    coefficients_.resize(std::min(length, std::max(size(), other.size() + shift)));
    add_shifted(coefficients_, factor, other.coefficients_, shift);
    trim();
  }

  /// The first `length` terms of the product.
  Polynomial times(const Polynomial& other, std::size_t length, const Context* context = nullptr) const {
    if (is_zero() || other.is_zero()) return {};
    return Polynomial(series_product(coefficients_, other.coefficients_,
                                     std::min(length, size() + other.size() - 1), context));
  }

  /// Returns the quotient, and becomes the remainder. The divisor must be another object, and not zero.
  Polynomial divide(const Polynomial& divisor) {
    std::vector<T> quotient(std::max(size() + 1, divisor.size()) - divisor.size());
    const bool monic = divisor.leading() == 1;
    for (std::size_t shift = quotient.size(); shift-- > 0;) {
      quotient[shift] = std::move(coefficients_.back());
      coefficients_.pop_back();
      if (!monic) quotient[shift] /= divisor.leading();
      add_shifted(coefficients_, T(-quotient[shift]), divisor.coefficients_, shift);
    }
    trim();
    return Polynomial(std::move(quotient));
  }

  /// The multiple whose leading coefficient is 1. Zero stays zero.
  Polynomial monic() const { return is_zero() ? *this : *this * T(T(1) / leading()); }

  Polynomial& operator+=(const Polynomial& other) {
    coefficients_.resize(std::max(size(), other.size()));
    for (std::size_t j = 0; j < other.size(); ++j) coefficients_[j] += other[j];
    trim();
    return *this;
  }
  Polynomial& operator*=(const T& factor) {
    for (T& coefficient : coefficients_) coefficient *= factor;
    trim();
    return *this;
  }

  friend bool operator==(const Polynomial& left, const Polynomial& right) = default;
  friend Polynomial operator+(Polynomial left, const Polynomial& right) { return std::move(left += right); }
  friend Polynomial operator-(Polynomial left, const Polynomial& right) {
    left.add_multiple(T(-T(1)), right);
    return left;
  }
  friend Polynomial operator*(Polynomial left, const T& right) { return std::move(left *= right); }
  friend Polynomial operator*(const Polynomial& left, const Polynomial& right) {
    return left.times(right, all_terms);
  }
  /// The remainder is dropped.
  friend Polynomial operator/(Polynomial left, const Polynomial& right) { return left.divide(right); }
  friend Polynomial operator%(Polynomial left, const Polynomial& right) {
    left.divide(right);
    return left;
  }

 private:
  void trim() {
    while (!coefficients_.empty() && coefficients_.back() == 0) coefficients_.pop_back();
  }

  std::vector<T> coefficients_;
};

/// The monic greatest common divisor, by Euclid's algorithm.
template <typename T>
Polynomial<T> common_factor(Polynomial<T> left, Polynomial<T> right) {
  if (right.is_zero()) return left.monic();
  for (; !right.is_zero(); std::swap(left, right)) left.divide(right = right.monic());
  return left;
}

/// Adds factor * left * right to the sum, which must be another object.
template <typename T>
void add_product(Polynomial<T>& sum, const std::type_identity_t<T>& factor, const Polynomial<T>& left,
                 const Polynomial<T>& right, const Context& context) {
  for (std::size_t i = 0; i < left.size() && !right.is_zero(); ++i) {
    if (left[i] == 0) continue;
    context.throw_if_stopped();
    sum.add_multiple(factor * left[i], right, i);
  }
}

/// The product of two series of one length whose coefficients are polynomials in another variable.
template <typename T>
std::vector<Polynomial<T>> series_product(const std::vector<Polynomial<T>>& left,
                                          const std::vector<Polynomial<T>>& right, const Context& context) {
  std::vector<Polynomial<T>> product(left.size());
  for (std::size_t j = 0; j < product.size(); ++j) {
    for (std::size_t i = 0; i <= j; ++i) add_product(product[j], 1, left[i], right[j - i], context);
  }
  return product;
}

/// The exponential E of such a series f without its constant term, from E' = f' E.
template <typename T>
std::vector<Polynomial<T>> series_exponential(const std::vector<Polynomial<T>>& exponent,
                                              const Context& context) {
  std::vector<Polynomial<T>> result(exponent.size());
  result.front() = {T(1)};
  for (std::size_t j = 1; j < result.size(); ++j) {
    for (std::size_t i = 1; i <= j; ++i)
      add_product(result[j], T(i) / j, exponent[i], result[j - i], context);
  }
  return result;
}

/// Replaces f(0), f(1), ... in a vector or a span by the forward differences of f at 0, from order 0 up. With
/// a stride, so many sequences are interleaved.
template <typename Values>
void to_forward_differences(Values& values, const Context* context = nullptr, std::size_t stride = 1) {
  for (std::size_t done = stride; done < values.size(); done += stride) {
    if (context != nullptr) context->throw_if_stopped();
    for (std::size_t at = values.size(); at-- > done;) values[at] -= values[at - stride];
  }
}

/// Returns f(0) + ... + f(count - 1) for a polynomial f of at most this degree, by Newton's formula: the sum
/// of C(count, j + 1) times the j-th forward difference. It calls f only within that range.
template <typename Function>
Integer sum_over_range(const Function& f, std::size_t degree, const Integer& count,
                       const Context* context = nullptr) {
  std::vector<Integer> differences;
  while (differences.size() <= degree && differences.size() < count)
    differences.push_back(f(differences.size()));
  to_forward_differences(differences, context);
  Integer sum;
  Integer choices = 1;
  for (std::size_t order = 0; order < differences.size(); ++order) {
    if (context != nullptr) context->throw_if_stopped();
    choices *= count - order;
    choices /= order + 1;
    sum += choices * differences[order];
  }
  return sum;
}

/// The polynomial of least degree that has these values at first, first + step, and so on.
inline Polynomial<Rational> interpolate(std::vector<Integer> values, const Integer& first, std::size_t step) {
  to_forward_differences(values);
  while (!values.empty() && values.back() == 0) values.pop_back();
  // Newton's form is multiplied out in whole numbers, and divided by `scale` only at the end.
  std::vector<Integer> whole;
  Integer scale = 1;
  for (std::size_t order = values.size(); order-- > 0;) {
    const Integer node = first + Integer(order) * step;
    whole.insert(whole.begin(), 0);
    for (std::size_t at = 0; at + 1 < whole.size(); ++at) whole[at] -= node * whole[at + 1];
    whole.front() += values[order] * scale;
    if (order > 0) scale *= Integer(order) * step;
  }
  std::vector<Rational> coefficients;
  coefficients.reserve(whole.size());
  for (Integer& coefficient : whole) coefficients.push_back(fraction(std::move(coefficient), scale));
  return Polynomial<Rational>(std::move(coefficients));
}

}  // namespace safesquares
