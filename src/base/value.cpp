#include "base/value.hpp"

#include <utility>

namespace safesquares {

Value::Value(Rational fraction) : held_(std::make_shared<const Held>(std::move(fraction))) {}

Value::Value(ClosedForm form) {
  const auto& terms = form.terms();
  if (terms.size() > 1 || (terms.size() == 1 && terms.front().exponent != 0)) {
    held_ = std::make_shared<const Held>(std::move(form));
  } else {
    held_ = std::make_shared<const Held>(terms.empty() ? Rational() : terms.front().coefficient);
  }
}

Value::Value(Real real) : held_(std::make_shared<const Held>(std::move(real))) {}

std::optional<ClosedForm> Value::closed_form() const {
  if (fraction()) return ClosedForm(*fraction());
  return form() ? std::optional(*form()) : std::nullopt;
}

Real Value::real() const {
  if (fraction()) return to_real(*fraction());
  return form() ? to_real(*form()) : std::get<Real>(*held_);
}

Value Value::affine(const Rational& scale, const Rational& offset) const {
  if (scale == 1 && offset == 0) return *this;
  if (scale == 0) return Value(offset);
  if (fraction()) return Value(Rational(*fraction() * scale + offset));
  if (form()) return Value(scale * *form() + ClosedForm(offset));
  return Value(safesquares::affine(real(), scale, offset));
}

Decimal Value::decimal(int digits, const Context& context) const {
  if (fraction()) return to_decimal(*fraction(), digits);
  return form() ? to_decimal(*form(), digits, context) : round_real(real(), digits, context);
}

}  // namespace safesquares
