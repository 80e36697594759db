// One entry of a table: its value, and its spelling.
#include <utility>

#include <fmt/format.h>

#include "base/integers.hpp"
#include "safesquares/table.hpp"

namespace safesquares {

Field::Field(Kind kind, std::string text, Held value)
    : kind_(text.empty() ? Kind::empty : kind), text_(std::move(text)), value_(std::move(value)) {}

Field Field::integer(const Integer& value) {
  if (const auto small = as_int64(value)) return {Kind::integer, fmt::format_int(*small).str(), *small};
  return {Kind::integer, to_text(value), std::make_shared<const Rational>(value)};
}

Field Field::fraction(const Rational& value) {
  static const Context one_thread = Context().with_threads(1);
  return fraction(value, one_thread);
}

Field Field::fraction(const Rational& value, const Context& context) {
  return {is_whole(value) ? Kind::integer : Kind::fraction, to_text(value, context),
          std::make_shared<const Rational>(value)};
}

Field Field::decimal(const Decimal& value) {
  return {Kind::decimal, value.str(), std::make_shared<const Decimal>(value)};
}

Field Field::closed_form(const ClosedForm& value) {
  const auto& terms = value.terms();
  if (terms.empty()) return integer(0);
  if (terms.size() == 1 && terms.front().exponent == 0) return fraction(terms.front().coefficient);
  return {Kind::closed_form, value.str(), std::make_shared<const ClosedForm>(value)};
}

Field Field::text(std::string_view value) { return {Kind::text, std::string(value)}; }

Field Field::echo(std::string_view value) { return {Kind::echo, std::string(value)}; }

Field Field::formula(std::string_view value) {
  Field field = text(value);
  field.is_formula_ = !field.empty();
  return field;
}

bool Field::is_formula() const { return is_formula_; }

std::optional<Rational> Field::rational() const {
  if (kind_ != Kind::integer && kind_ != Kind::fraction) return std::nullopt;
  const auto* large = held<Rational>();
  return large ? *large : Rational(std::get<std::int64_t>(value_));
}

/// Reuses the digits, which take long to write for a long fraction.
Field Field::whole_part(bool of_numerator) const {
  const std::size_t bar = text_.find('/');
  const Rational& value = *held<Rational>();
  return {Kind::integer, of_numerator ? text_.substr(0, bar) : text_.substr(bar + 1),
          std::make_shared<const Rational>(of_numerator ? boost::multiprecision::numerator(value)
                                                        : boost::multiprecision::denominator(value))};
}

Field Field::numerator() const {
  if (kind_ == Kind::integer) return *this;
  return kind_ == Kind::fraction ? whole_part(true) : Field();
}

Field Field::denominator() const {
  if (kind_ == Kind::integer) return integer(1);
  return kind_ == Kind::fraction ? whole_part(false) : Field();
}

}  // namespace safesquares
