#include "safesquares/closed_form.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>
#include <utility>

#include "base/integers.hpp"
#include "base/plan.hpp"
#include "base/unit_costs.hpp"
#include "base/value.hpp"

namespace safesquares {

ClosedForm::ClosedForm(const Rational& value) {
  if (!value.is_zero()) terms_.push_back({value, 0});
}

ClosedForm::ClosedForm(std::vector<Term> terms) {
  std::sort(terms.begin(), terms.end(),
            [](const Term& left, const Term& right) { return left.exponent > right.exponent; });
  for (Term& term : terms) {
    if (!terms_.empty() && terms_.back().exponent == term.exponent) {
      terms_.back().coefficient += term.coefficient;
    } else {
      terms_.push_back(std::move(term));
    }
  }
  std::erase_if(terms_, [](const Term& term) { return term.coefficient.is_zero(); });
}

ClosedForm ClosedForm::exp(const Rational& exponent) { return ClosedForm(std::vector<Term>{{1, exponent}}); }

std::string ClosedForm::str() const {
  if (terms_.empty()) return "0";
  const Context one_thread = Context().with_threads(1);
  std::string text;
  for (const auto& [coefficient, exponent] : terms_) {
    const bool negative = coefficient.sign() < 0;
    if (!text.empty()) {
      text += negative ? " - " : " + ";
    } else if (negative) {
      text += '-';
    }
    const Rational size = abs(coefficient);
    if (exponent.is_zero()) {
      text += to_text(size, one_thread);
    } else {
      if (size != 1) text += to_text(size, one_thread) + '*';
      text += "exp(" + to_text(exponent, one_thread) + ')';
    }
  }
  return text;
}

ClosedForm operator+(const ClosedForm& left, const ClosedForm& right) {
  std::vector<ClosedForm::Term> terms = left.terms_;
  terms.insert(terms.end(), right.terms_.begin(), right.terms_.end());
  return ClosedForm(std::move(terms));
}

ClosedForm operator-(const ClosedForm& left, const ClosedForm& right) { return left + -right; }

ClosedForm operator*(const ClosedForm& left, const ClosedForm& right) {
  std::vector<ClosedForm::Term> terms;
  terms.reserve(left.terms_.size() * right.terms_.size());
  for (const auto& first : left.terms_) {
    for (const auto& second : right.terms_) {
      terms.push_back({first.coefficient * second.coefficient, first.exponent + second.exponent});
    }
  }
  return ClosedForm(std::move(terms));
}

ClosedForm operator*(const Rational& factor, const ClosedForm& form) {
  if (factor.is_zero()) return {};
  ClosedForm scaled = form;
  for (auto& term : scaled.terms_) term.coefficient *= factor;
  return scaled;
}

ClosedForm operator-(const ClosedForm& form) { return Rational(-1) * form; }

Decimal to_decimal(const ClosedForm& value, int digits, const Context& context) {
  check_digits(digits);
  const auto bits = static_cast<double>(precision_for_digits(digits));
  const auto terms = static_cast<double>(value.terms().size());
  check_resource_limits(
      {terms * 2 * seconds_per::word_operation * bits * std::pow(std::log2(bits), 2), 16 * bits}, context,
      "the decimal");
  return round_real(to_real(value), digits, context);
}

std::ostream& operator<<(std::ostream& out, const ClosedForm& value) { return out << value.str(); }

}  // namespace safesquares
