#include "formulas/formula_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/integers.hpp"
#include "formulas/factors.hpp"

namespace safesquares::formulas {
namespace {

using Texts = std::vector<std::string>;

std::string power_text(const std::string& base, std::size_t exponent) {
  return exponent == 1 ? base : fmt::format("{}^{}", base, exponent);
}

std::string product_text(const Integer& number, Texts parts) {
  if (abs(number) != 1 || parts.empty()) parts.insert(parts.begin(), to_text(abs(number)));
  return fmt::format("{}{}", number < 0 ? "-" : "", fmt::join(parts, "*"));
}

void add_term_text(std::string& sum, const std::string& term) {
  if (sum.empty()) {
    sum = term;
  } else {
    sum += term.starts_with('-') ? " - " + term.substr(1) : " + " + term;
  }
}

std::string expanded_text(const Polynomial& whole, const std::string& variable) {
  std::string sum;
  for (std::size_t degree = whole.size(); degree-- > 0;) {
    if (whole[degree] == 0) continue;
    add_term_text(sum, product_text(numerator(whole[degree]),
                                    degree == 0 ? Texts() : Texts{power_text(variable, degree)}));
  }
  return sum;
}

Texts factor_texts(const Factors& factors, const std::string& variable) {
  Texts parts;
  for (const auto& [base, exponent] : factors.powers) {
    const std::string text = expanded_text(base, variable);
    parts.push_back(
        power_text(text == variable ? text : "(" + text + ")", static_cast<std::size_t>(exponent)));
  }
  return parts;
}

std::string quotient_text(const Rational& constant, const Texts& above, const Texts& below) {
  const std::string top = product_text(numerator(constant), above);
  if (denominator(constant) == 1 && below.empty()) {
    const bool lone_sum = above.size() == 1 && top.starts_with('(') && top.ends_with(')');
    return lone_sum ? top.substr(1, top.size() - 2) : top;
  }
  const std::string bottom = product_text(denominator(constant), below);
  const bool several = below.size() + (denominator(constant) == 1 ? 0 : 1) > 1;
  return top + "/" + (several ? "(" + bottom + ")" : bottom);
}

/// The factors of a polynomial in d, and then exp(-rate d).
Texts decaying_texts(const Factors& factors, const Rational& rate) {
  Texts parts = factor_texts(factors, "d");
  if (rate != 0) parts.push_back("exp(" + quotient_text(-rate, {"d"}, {}) + ")");
  return parts;
}

}  // namespace

std::string text_in_n(const Polynomial& top, const std::vector<Polynomial>& divisors,
                      const Context& context) {
  if (top.is_zero()) return "0";
  Factors above;
  above.multiply(top, context);
  Factors below;
  for (const Polynomial& divisor : divisors) below.multiply(divisor, context);
  return quotient_text(above.constant / below.constant, factor_texts(above, "n"), factor_texts(below, "n"));
}

std::string text_in_d(const polytopes::ExponentialSum& sum, const Context& context) {
  if (sum.terms().empty()) return "0";
  int lowest = sum.terms().begin()->first.second;
  for (const auto& term : sum.terms()) lowest = std::min(lowest, term.first.second);
  if (sum.terms().begin()->first.first == sum.terms().rbegin()->first.first) lowest = std::min(lowest, 0);

  std::map<Rational, Polynomial> by_rate;
  for (const auto& [key, coefficient] : sum.terms())
    by_rate[key.first] += monomial(key.second - lowest) * coefficient;
  std::map<Rational, Factors> factored;
  Integer top = 0;
  Integer bottom = 1;
  for (const auto& [rate, polynomial] : by_rate) {
    context.throw_if_stopped();
    Factors& factors = factored[rate];
    factors.multiply(polynomial, context);
    top = gcd(top, numerator(factors.constant));
    bottom = lcm(bottom, denominator(factors.constant));
  }

  Texts above;
  Texts below;
  if (lowest != 0)
    (lowest > 0 ? above : below).push_back(power_text("d", static_cast<std::size_t>(std::abs(lowest))));
  if (const auto& [rate, factors] = *factored.begin(); factored.size() == 1)
    return quotient_text(factors.constant, decaying_texts(factors, rate), below);
  const Rational common = fraction(top, bottom);
  std::string terms;
  for (const auto& [rate, factors] : factored)
    add_term_text(terms, product_text(numerator(factors.constant / common), decaying_texts(factors, rate)));
  above.push_back("(" + terms + ")");
  return quotient_text(common, above, below);
}

}  // namespace safesquares::formulas
