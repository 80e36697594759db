#include "language/asymptotic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>
#include <utility>
#include <vector>

#include "base/integers.hpp"

namespace safesquares::asymptotics {
namespace {

/// These two keep the degrees far within an int, and a product within milliseconds.
constexpr int largest_degree = 10'000;
constexpr double heaviest_product = 20'000;

template <typename Value>
void add_entries(std::map<std::size_t, Value>& sums, const std::map<std::size_t, Value>& terms) {
  for (const auto& [index, value] : terms) sums[index] += value;
  std::erase_if(sums, [](const auto& entry) { return entry.second == 0; });
}

int checked_degree(int degree) {
  if (std::abs(degree) > largest_degree) throw BeyondRules(fmt::format("a power over {}", largest_degree));
  return degree;
}

std::optional<int> degree_of_product(std::optional<int> left, std::optional<int> right) {
  return left && right ? std::optional(checked_degree(*left + *right)) : std::nullopt;
}

/// `factors` is empty or starts with a space.
void append_signed(std::string& sum, const Rational& factor, const std::string& factors) {
  if (factor == 0) return;
  const std::string size =
      abs(factor) == 1 && !factors.empty() ? factors.substr(1) : abs(factor).str() + factors;
  append_term(sum, factor < 0 ? "-" + size : size);
}

std::string power_text(std::string_view base, int exponent) {
  if (exponent == 0) return {};
  return exponent == 1 ? fmt::format(" {}", base) : fmt::format(" {}^{}", base, exponent);
}

}  // namespace

bool Asymptotic::Monomial::operator<(const Monomial& other) const {
  if (degree != other.degree) return degree > other.degree;
  if (offset != other.offset) return offset > other.offset;
  return std::tie(powers, rates) < std::tie(other.powers, other.rates);
}

Asymptotic::Asymptotic(const Rational& value) { add_term({}, value); }

Asymptotic::Asymptotic(Monomial monomial, const Rational& factor) { add_term(std::move(monomial), factor); }

Asymptotic Asymptotic::side() { return {Monomial{.degree = 1}, 1}; }

Asymptotic Asymptotic::scaled_index(std::size_t i) { return {Monomial{.powers = {{i, 1}}}, 1}; }

Asymptotic Asymptotic::of_order(int degree) {
  Asymptotic result;
  result.error_ = degree;
  return result;
}

void Asymptotic::add_term(Monomial monomial, const Rational& factor) {
  if (checked_degree(monomial.degree) <= error_) return;
  for (const auto& [index, power] : monomial.powers) checked_degree(power);
  const auto term = terms_.try_emplace(std::move(monomial)).first;
  term->second += factor;
  if (term->second == 0) terms_.erase(term);
}

std::optional<Rational> Asymptotic::constant() const {
  if (error_ || terms_.size() != terms_.count({})) return std::nullopt;
  return terms_.empty() ? Rational(0) : terms_.begin()->second;
}

std::optional<int> Asymptotic::degree() const {
  return terms_.empty() ? error_ : terms_.begin()->first.degree;
}

Asymptotic Asymptotic::coefficient(int degree) const {
  if (degree <= error_) throw BeyondRules("terms that cancel this far");
  Asymptotic result;
  for (const auto& [monomial, factor] : terms_) {
    if (monomial.degree == degree)
      result.add_term({0, monomial.powers, monomial.rates, monomial.offset}, factor);
  }
  return result;
}

std::optional<ClosedForm> Asymptotic::limit() const {
  if (!terms_.empty() && degree() > 0) return std::nullopt;
  std::vector<ClosedForm::Term> sum;
  for (const auto& [monomial, factor] : coefficient(0).terms_) sum.push_back({factor, monomial.offset});
  return ClosedForm(std::move(sum));
}

bool Asymptotic::ends_negative() const {
  if (terms_.empty()) return false;
  return to_decimal(coefficient(terms_.begin()->first.degree).limit().value_or(ClosedForm()), 1).negative();
}

double Asymptotic::weight() const {
  double total = 0;
  for (const auto& [monomial, factor] : terms_)
    total += 1 + static_cast<double>(length_in_bits(factor)) / 1000;
  return total;
}

Asymptotic operator+(Asymptotic left, const Asymptotic& right) {
  left.error_ = std::max(left.error_, right.error_);
  std::erase_if(left.terms_, [&](const auto& term) { return term.first.degree <= left.error_; });
  for (const auto& [monomial, factor] : right.terms_) left.add_term(monomial, factor);
  return left;
}

Asymptotic operator*(const Asymptotic& left, const Asymptotic& right) {
  if (left.weight() * right.weight() > heaviest_product) throw BeyondRules("a product that expands this far");
  Asymptotic product;
  product.error_ = std::max(degree_of_product(left.degree(), right.error_),
                            degree_of_product(left.error_, right.degree()));
  for (const auto& [first, factor] : left.terms_) {
    for (const auto& [second, other_factor] : right.terms_) {
      if (first.degree + second.degree <= product.error_) break;
      Asymptotic::Monomial monomial = first;
      monomial.degree += second.degree;
      monomial.offset += second.offset;
      add_entries(monomial.powers, second.powers);
      add_entries(monomial.rates, second.rates);
      product.add_term(std::move(monomial), factor * other_factor);
    }
  }
  return product;
}

Asymptotic Asymptotic::power(int exponent) const {
  if (exponent < 0) return reciprocal().power(-exponent);
  Asymptotic result(1);
  for (int i = 0; i < exponent; ++i) result = result * *this;
  return result;
}

Asymptotic Asymptotic::inserted_in(std::span<const Rational> series) const {
  if (!degree()) return Asymptotic(series.front());
  if (degree() >= 0) throw BeyondRules("a quotient, power or product whose parts do not settle as n grows");
  Asymptotic value = of_order(0);
  for (std::size_t j = series.size(); j-- > 0;) value = value * *this + Asymptotic(series[j]);
  return value;
}

// Three terms of each series are enough for Lemma A.1, where two orders cancel.

Asymptotic Asymptotic::reciprocal() const {
  if (!degree()) throw InputError("the formula divides by zero");
  if (terms_.empty() || !terms_.begin()->first.powers.empty()) {
    throw BeyondRules("a quotient whose divisor may vanish");
  }
  Monomial monomial = terms_.begin()->first;
  monomial.degree = -monomial.degree;
  monomial.offset = -monomial.offset;
  for (auto& rate : monomial.rates) rate.second = -rate.second;
  const Asymptotic inverse(std::move(monomial), 1 / terms_.begin()->second);
  return inverse * (Asymptotic(1) - *this * inverse).inserted_in(std::array<Rational, 3>{1, 1, 1});
}

Asymptotic Asymptotic::log() const {
  return (*this - Asymptotic(1)).inserted_in(std::array<Rational, 3>{0, 1, fraction(-1, 2)});
}

Asymptotic Asymptotic::exp() const {
  const Asymptotic settled = coefficient(0);
  if (!settled.is_affine()) throw BeyondRules("an exponent that is not linear in the indices");
  Monomial result;
  for (const auto& [monomial, factor] : settled.terms_) {
    (monomial.powers.empty() ? result.offset : result.rates[monomial.powers.begin()->first]) = factor;
  }
  return Asymptotic(std::move(result), 1) *
         (*this - settled).inserted_in(std::array<Rational, 3>{1, 1, fraction(1, 2)});
}

bool Asymptotic::is_affine() const {
  return std::ranges::all_of(terms_, [](const auto& term) {
    const Monomial& monomial = term.first;
    return monomial.offset == 0 && monomial.rates.empty() &&
           (monomial.powers.empty() || (monomial.powers.size() == 1 && monomial.powers.begin()->second == 1));
  });
}

Asymptotic Asymptotic::with_index(std::size_t i, const Asymptotic& value) const {
  Asymptotic result;
  for (const auto& [monomial, factor] : terms_) {
    Monomial rest = monomial;
    Asymptotic inserted(1);
    if (const auto power = rest.powers.extract(i)) inserted = value.power(power.mapped());
    if (const auto rate = rest.rates.extract(i))
      inserted = inserted * (Asymptotic(rate.mapped()) * value).exp();
    result = std::move(result) + inserted * Asymptotic(std::move(rest), factor);
  }
  return result;
}

Asymptotic Asymptotic::antiderivative(std::size_t i) const {
  Asymptotic result;
  for (const auto& [monomial, factor] : terms_) {
    Monomial next = monomial;
    if (!monomial.rates.contains(i)) {
      const int power = ++next.powers[i];
      result.add_term(std::move(next), factor / power);
      continue;
    }
    // This integrates by parts, until no power of x is left.
    for (Rational scale = factor; scale != 0;) {
      scale /= monomial.rates.at(i);
      result.add_term(next, scale);
      scale *= next.powers.contains(i) ? -next.powers.at(i) : 0;
      add_entries(next.powers, {{i, -1}});
    }
  }
  return result;
}

std::string Asymptotic::leading_text(std::span<const std::string> names) const {
  if (terms_.empty()) return error_ ? fmt::format("O(n^{})", *error_) : "0";
  std::string text;
  for (const auto& [monomial, factor] : terms_) {
    if (monomial.degree != degree()) break;
    std::string factors = power_text("n", monomial.degree);
    for (const auto& [i, power] : monomial.powers) factors += power_text(names[i], power);
    std::string exponent;
    append_signed(exponent, monomial.offset, {});
    for (const auto& [i, rate] : monomial.rates) append_signed(exponent, rate, " " + names[i]);
    if (!exponent.empty()) factors += fmt::format(" exp({})", exponent);
    append_signed(text, factor, factors);
  }
  return text;
}

}  // namespace safesquares::asymptotics
