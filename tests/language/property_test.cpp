#include <fmt/format.h>

#include <vector>

#include "support/expression_invariants.hpp"
#include "support/seeded_property.hpp"

namespace safesquares {
namespace {

/// A formula in three notations, with its value at n = 7 worked out as it was built.
struct Formula {
  std::string plain;
  std::string unicode;
  std::string latex;
  Rational value;
};

Formula random_formula(int depth) {
  const int kind = testing::any_between(0, depth == 0 ? 2 : 8);
  if (kind == 0) return {"n", "𝑛", "n", 7};
  if (kind == 1) {
    const int number = testing::any_between(0, 1000);
    return {fmt::format("0{}", number), std::to_string(number), std::to_string(number), number};
  }
  const Formula a = random_formula(depth - 1);
  const Formula b = random_formula(depth - 1);
  const auto spell = [&](std::string_view plain, std::string_view unicode, std::string_view latex,
                         Rational value) {
    return Formula{fmt::format(fmt::runtime(plain), a.plain, b.plain),
                   fmt::format(fmt::runtime(unicode), a.unicode, b.unicode),
                   fmt::format(fmt::runtime(latex), a.latex, b.latex), std::move(value)};
  };
  if (kind == 2) return spell("{}+{}", "{} + {}", "{}+{}", a.value + b.value);
  if (kind == 3) return spell("{}-({})", "{} − ({})", R"({}-\left({}\right))", a.value - b.value);
  if (kind == 4) return spell("({})*({})", "({})({})", R"(({})\cdot({}))", a.value * b.value);
  if (kind == 5) return spell("-({})**2", "−({})²", "-({})^{{2}}", -(a.value * a.value));
  if (kind == 6 || b.value == 0)
    return spell("floor({})", "⌊{}⌋", R"(\lfloor {}\rfloor )", floor_of(a.value));
  return spell("({})/({})", "({})÷({})", R"(\frac{{{}}}{{{}}})", a.value / b.value);
}

TEST(ExpressionProperty, EveryNotationGivesTheValue) {
  testing::expect_property(300, [] {
    const Formula formula = random_formula(4);
    for (const std::string& text : {formula.plain, formula.unicode, formula.latex}) {
      SCOPED_TRACE(text);
      ASSERT_TRUE(Expression::parse(text).rational({{"n", 7}}).compare(formula.value) == 0);
      ASSERT_TRUE(
          Expression::parse(Expression::parse(text).str()).rational({{"n", 7}}).compare(formula.value) == 0);
    }
  });
}

TEST(ExpressionProperty, AClosedFormReadsBackAsWritten) {
  testing::expect_property(200, [] {
    ClosedForm form;
    for (int left = testing::any_between(0, 40); left > 0; --left) {
      form = form + fraction(testing::any_between(-30000, 30000), 6) *
                        ClosedForm::exp(fraction(testing::any_between(-128, 128), 4));
    }
    const Expression expression = Expression::parse(form.str());
    expression.check_unambiguous();
    ASSERT_TRUE(as_closed_form(expression.evaluate()).value().str() == form.str());
  });
}

TEST(ExpressionProperty, AnyTextGivesAValueOrAOneLineRefusal) {
  const std::vector<std::string> tokens{
      "1",      "2",        "0", "n", "e", "+", "-", "/",     "^",  "(",    ")",    "!",      ".",
      ",",      "..",       "x", "%", "²", "⁻", "{", "}",     "\n", "\xe2", "\\",   "\\frac", "sqrt(",
      "floor(", "sum(r=1,", "=", "<", "[", "]", "|", " mod ", "i",  "Pi",   "cos(", " if "};
  testing::expect_property(5000, [&] {
    std::string text;
    for (int left = testing::any_between(1, 9); left > 0; --left) text += testing::any_among(tokens);
    SCOPED_TRACE(text);
    testing::check_expression_invariants(text, Context().with_max_memory(1U << 20U));
  });
}

}  // namespace
}  // namespace safesquares
