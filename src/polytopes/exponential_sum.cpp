// By the Hermite-Genocchi formula, the integral of exp(-d a) over a simplex is m! times its volume times the
// divided difference of exp at the nodes -d a_0, ..., -d a_m. That is (-d)^-m times the sum of the residues
// of exp(-d a) / ((a - a_0) ... (a - a_m)).
#include "polytopes/exponential_sum.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/integers.hpp"

namespace safesquares::polytopes {
namespace {

Rational signed_power(const Rational& base, int exponent) {
  const Rational result = fraction_power(base, static_cast<std::uint64_t>(std::abs(exponent)));
  return exponent < 0 ? 1 / result : result;
}

/// The first `length` coefficients in h of the product of (node + h - value), over the values that differ
/// from the node.
std::vector<Integer> gap_polynomial(const Integer& node, std::span<const Integer* const> values,
                                    std::size_t length) {
  // A long product is quicker by halves.
  constexpr std::size_t longest_plain_product = 32;
  if (length == 1 && values.size() > longest_plain_product) {
    const std::size_t half = values.size() / 2;
    return {gap_polynomial(node, values.first(half), 1)[0] *
            gap_polynomial(node, values.subspan(half), 1)[0]};
  }
  std::vector<Integer> product(length);
  product[0] = 1;
  Integer gap;
  for (const Integer* value : values) {
    mpz_sub(raw(gap), raw(node), raw(*value));
    for (std::size_t j = gap.is_zero() ? 0 : length; j-- > 0;) {
      product[j] *= gap;
      if (j > 0) product[j] += product[j - 1];
    }
  }
  return product;
}

}  // namespace

ExponentialSum::ExponentialSum(const Rational& coefficient, int power, const Rational& rate) {
  add(coefficient, power, rate);
}

void ExponentialSum::add(const Rational& coefficient, int power, const Rational& rate) {
  const auto term = terms_.try_emplace({rate, power}).first;
  term->second += coefficient;
  if (term->second.is_zero()) terms_.erase(term);
}

ExponentialSum& ExponentialSum::operator+=(const ExponentialSum& other) {
  for (const auto& [key, coefficient] : other.terms_) add(coefficient, key.second, key.first);
  return *this;
}

ExponentialSum operator*(const ExponentialSum& left, const ExponentialSum& right) {
  ExponentialSum product;
  for (const auto& [first, x] : left.terms_) {
    for (const auto& [second, y] : right.terms_)
      product.add(x * y, first.second + second.second, first.first + second.first);
  }
  return product;
}

ClosedForm ExponentialSum::at(const Rational& d, const Context& context) const {
  std::vector<ClosedForm::Term> values;
  std::map<int, Rational> powers;
  for (const auto& [key, coefficient] : terms_) {
    context.throw_if_stopped();
    const auto& [rate, exponent] = key;
    if (!d.is_zero()) {
      const auto [known, is_new] = powers.try_emplace(exponent);
      if (is_new) known->second = signed_power(d, exponent);
      values.push_back({coefficient * known->second, -rate * d});
    } else if (exponent <= 0) {
      values.push_back({coefficient * signed_power(-rate, -exponent) / factorial(-exponent), 0});
    }
  }
  return ClosedForm(std::move(values));
}

ExponentialSum ExponentialSum::thinned(int j, const Context& context) const {
  if (j == 0) return *this;
  ExponentialSum result;
  for (const auto& [key, coefficient] : terms_) {
    const auto& [rate, m] = key;
    if (rate.is_zero()) {
      result.add(coefficient * (m < 0 ? binomial(j - m - 1, j) : binomial(m, j) * (1 - j % 2 * 2)), m, 0);
      continue;
    }
    // The factor (1 - z)^m gives z^i, and exp(r d z) gives the other powers of z.
    Rational term = coefficient * fraction_power(rate, j) / factorial(j);
    for (int i = 0; !term.is_zero(); ++i) {
      context.throw_if_stopped();
      result.add(term, m + j - i, rate);
      term *= fraction(Integer(i - m) * (j - i), i + 1) / rate;
    }
  }
  return result;
}

void SimplexIntegrals::add(const Rational& weight, std::vector<const Integer*> values,
                           const Context& context) {
  std::ranges::sort(values, [](const Integer* left, const Integer* right) { return *left < *right; });
  for (std::size_t first = 0, repeats = 0; first < values.size(); first += repeats) {
    context.throw_if_stopped();
    const Integer& node = *values[first];
    repeats = 1;
    while (first + repeats < values.size() && *values[first + repeats] == node) ++repeats;
    const std::vector<Integer> gaps = gap_polynomial(node, values, repeats);
    std::map<int, Rational>& terms = terms_[node];
    // The series of weight / gaps, times that of exp(-d h). The residue is the coefficient of h^(repeats-1).
    std::vector<Rational> quotient;
    for (std::size_t j = 0; j < repeats; ++j) {
      Rational next = j == 0 ? weight : Rational();
      for (std::size_t i = 1; i <= j; ++i) next -= quotient[j - i] * gaps[i];
      quotient.emplace_back(next / gaps[0]);
      const std::size_t order = repeats - 1 - j;
      terms[static_cast<int>(values.size() - 1 - order)] +=
          order < 2 ? quotient.back() : Rational(quotient.back() / factorial(order));
    }
  }
}

void SimplexIntegrals::add_to(ExponentialSum& sum, const Rational& unit, const Context& context) const {
  std::map<int, Rational> scales;
  for (const auto& [node, terms] : terms_) {
    context.throw_if_stopped();
    const Rational rate = unit * node;
    for (const auto& [pole, coefficient] : terms) {
      const auto [scale, is_new] = scales.try_emplace(pole);
      if (is_new) scale->second = signed_power(-unit, -pole);
      sum.add(coefficient * scale->second, -pole, rate);
    }
  }
}

}  // namespace safesquares::polytopes
