#include "limits/limit_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "limits/expansion.hpp"
#include "limits/hyper_limit_value.hpp"
#include "limits/leading_part.hpp"
#include "limits/leaper_limit.hpp"
#include "limits/rider_limit.hpp"
#include "limits/series.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// The exponent of a `Decimal`, and that of MPFR, must fit in 64 bits with room to spare.
constexpr std::int64_t largest_decay = 1'000'000'000'000'000'000;

void check_has_decimal(const Rational& decay) {
  if (decay <= largest_decay) return;
  throw TooLargeError(
      fmt::format("the limit is about exp(-{}), too small to write as a decimal; use a smaller d or k",
                  brief(floor_of(decay))));
}

/// No more than the attackers of a corner of the box, over n. The corners have the fewest.
Rational corner_attackers(const LimitQuestion& question) {
  const polytopes::Shape& shape = question.family.shape();
  Rational attackers;
  for (const polytopes::LineKind& kind :
       polytopes::line_kinds(moves_of(question.piece, question.family.dimension()).riders())) {
    const Integer inward = count_directions(kind.step, static_cast<int>(shape.size())) >> kind.step.size();
    attackers += fraction(inward, kind.step.back() * kind.multiples.front());
  }
  return attackers * std::ranges::min(shape);
}

LeadingPart known_part(const LimitQuestion& question) {
  LeadingPart part = leading_part(question.family, question.piece, question.n_class);
  if (part.kind == LeadingPart::Kind::unknown)
    throw InputError(part.reason + "; converge still estimates one");
  if (part.kind == LeadingPart::Kind::none)
    throw InputError(part.reason + "; converge estimates the limit within each class of n");
  return part;
}

/// For riders, and for the pieces that treat every cell alike.
Plan<polytopes::ExponentialSum> plan_formula(const LimitQuestion& question, const LeadingPart& part,
                                             const Context& context) {
  const bool of_mean = question.of == LimitOf::mean;
  if (part.kind == LeadingPart::Kind::uniform) {
    return {"closed-form", {}, [sum = of_mean ? uniform_mean(part) : uniform_variance(part)](const Context&) {
              return sum;
            }};
  }
  const std::vector<Step> riders = moves_of(question.piece, question.family.dimension()).riders();
  return of_mean ? plan_rider_mean(question.family.shape(), riders, context)
                 : plan_rider_variance(question.family.shape(), riders);
}

/// Of putting d into a formula, and rounding it.
Cost evaluation_cost(const Rational& d, double terms, int poles, int digits) {
  const double bits = (poles + 1) * fraction_bits(d);
  // The terms are as large as d^-poles, and cancel down to the size of the limit.
  const double cancelled =
      d == 0 ? 0 : 0.3 * poles * static_cast<double>(bit_length(denominator(d) / numerator(d)));
  return Cost{terms * fraction_step_seconds(bits), terms * bits} +
         closed_form_rounding_cost(terms, static_cast<int>(std::min(1e9, digits + cancelled)));
}

Plan<Value> plan_closed_limit(const LimitQuestion& question, const LeadingPart& part, Want want,
                              const Context& context) {
  const Rational& d = question.family.density();
  const bool uniform = part.kind == LeadingPart::Kind::uniform;
  if (want.rounded) check_has_decimal(d * (uniform ? part.uniform_attackers() : corner_attackers(question)));
  Plan<polytopes::ExponentialSum> formula = plan_formula(question, part, context);
  const int poles = uniform ? 0 : question.family.dimension();
  // The memory of an integral over polytopes is mostly its terms.
  constexpr double term_bytes = 2000;
  formula.cost =
      formula.cost +
      evaluation_cost(d, formula.method == "polytopes" ? formula.cost.bytes / term_bytes : poles + 1, poles,
                      want.digits);
  return {formula.method, formula.cost, [d, derive = std::move(formula.run)](const Context& running) {
            return Value(derive(running).at(d, running));
          }};
}

Limit rounded_limit(const LimitQuestion& question, std::optional<int> digits, const Context& context) {
  const Want want{true, digits.value_or(std::max(limit_reach(question).default_digits, 1)), true};
  const Value value = execute(plan_limit(question, want, context), context, "this limit");
  return {value.closed_form(), value.decimal(want.digits, context)};
}

}  // namespace

Reach limit_reach(const LimitQuestion& question) {
  const CubeFamily& family = question.family;
  const bool is_integral = moves_of(question.piece, family.dimension()).has(PartKind::diagonal_planes) &&
                           leading_part(family, question.piece).kind == LeadingPart::Kind::hyper_bishop;
  return is_integral ? hyper_reach(question) : Reach();
}

Plan<Value> plan_limit(const LimitQuestion& question, Want want, const Context& context) {
  check_digits(want.digits);
  if (question.order != 0) {
    if (question.of != LimitOf::mean) throw InputError("an expansion in 1/n is known only for the mean");
    return then(plan_coefficient(question, want.digits),
                [](ClosedForm form) { return Value(std::move(form)); });
  }
  const LeadingPart part = known_part(question);
  if (part.kind == LeadingPart::Kind::hyper_bishop)
    return plan_hyper_value(question, part, want.digits, context);
  if (part.kind == LeadingPart::Kind::leapers) return plan_leaper_limit(question, want);
  return plan_closed_limit(question, part, want, context);
}

std::optional<Plan<polytopes::ExponentialSum>> plan_limit_in_d(LimitQuestion question,
                                                               const Context& context) {
  question.family = question.family.with_density(1);
  const LeadingPart part = known_part(question);
  if (question.order != 0 || part.kind == LeadingPart::Kind::hyper_bishop) return std::nullopt;
  return part.kind == LeadingPart::Kind::leapers ? plan_leaper_formula(question)
                                                 : plan_formula(question, part, context);
}

Limit limit(const CubeFamily& family, const Piece& piece, std::optional<int> digits, const Model& model,
            const Context& context) {
  return rounded_limit({family, piece, model}, digits, context);
}

Limit limit_scaled_variance(const CubeFamily& family, const Piece& piece, std::optional<int> digits,
                            const Model& model, const Context& context) {
  return rounded_limit({.family = family, .piece = piece, .model = model, .of = LimitOf::variance}, digits,
                       context);
}

}  // namespace safesquares
