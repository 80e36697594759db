// What must be true of the parser and the evaluator on any text at all.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/integers.hpp"
#include "language/range.hpp"
#include "safesquares/errors.hpp"
#include "support/invariant.hpp"

namespace safesquares::testing {

template <typename Step>
void allow_refusal(const Step& step) {
  const auto check = [](std::string_view message) {
    require(message.size() < 400 && message.find('\n') == std::string_view::npos, "a refusal is one line");
  };
  try {
    step();
  } catch (const InputError& error) {
    check(error.what());
  } catch (const TooLargeError& error) {
    check(error.what());
  }
}

inline void check_same_number(const Number& left, const Number& right, const std::string& invariant) {
  require(exactly_equal(left, right).value_or(true), invariant);
  const Interval coarse = enclose_number(left, 64);
  const Interval fine = enclose_number(right, 256);
  require(!coarse.is_bounded() || !fine.is_bounded() || overlap(coarse, fine), invariant + ", by its digits");
}

inline void check_expression_invariants(std::string_view text, const Context& context = {}) {
  const Bindings bindings{{"k", 3}, {"n", 5}, {"p", 25}};
  const auto value_of = [&](const std::string& other) {
    return Expression::parse(other).evaluate(bindings, context);
  };
  allow_refusal([&] {
    const Expression expression = Expression::parse(text);
    const Number value = expression.evaluate(bindings, context);
    if (const auto parts = expression.written_fraction()) {
      check_same_number(value, fraction(parts->first, parts->second), "a written fraction is the value");
    }
    if (const auto form = as_closed_form(value); form && form->str().size() < 10'000) {
      check_same_number(value, value_of(form->str()), "a printed value reads back");
    }
    check_same_number(value, value_of("1 - (1 - (" + std::string(text) + "))"), "brackets keep the value");
  });
  allow_refusal([&] {
    for (std::optional reading = Expression::parse(text); reading; reading = reading->other_reading()) {
      check_same_number(reading->evaluate(bindings, context), value_of(reading->str()),
                        "a printed formula reads back");
    }
  });
  allow_refusal([&] {
    const auto shape = Expression::parse(text).degree_and_period_in("n", bindings, context);
    require(!shape || (shape->period > 0 && shape->from >= 0), "a shape has classes");
  });
  allow_refusal([&] { require(!parse_sides(text, bindings, context).empty(), "a list has an entry"); });
}

}  // namespace safesquares::testing
