#include "limits/limit_plan.hpp"

#include "cubature/hyper_limit.hpp"
#include "limits/closed_limit.hpp"
#include "limits/expansion.hpp"
#include "limits/hyper_limit_value.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

LimitShape known_shape(const CubeFamily& family, const Piece& piece) {
  LimitShape shape = limit_shape(family, piece);
  if (shape.is_known()) return shape;
  throw InputError(shape.reason + (shape.kind == LimitShape::Kind::none
                                       ? "; converge estimates the limit within each class of n"
                                       : "; converge still estimates one"));
}

Plan<LimitValue> as_limit_value(Plan<ClosedForm> plan) {
  return {plan.method, plan.cost, [derive = std::move(plan.run)](const Context& context) {
            const ClosedForm form = derive(context);
            return LimitValue{form, to_real(form)};
          }};
}

}  // namespace

std::optional<Reach> limit_reach(const CubeFamily& family, const Piece& piece) {
  const int k = family.dimension();
  if (!default_p_exponent(moves_of(piece, k), k)) return std::nullopt;
  const LimitShape shape = limit_shape(family, piece);
  if (!shape.is_known()) return std::nullopt;
  if (shape.is_closed()) return Reach{default_digits, std::nullopt};
  return Reach{default_hyper_digits(k), most_hyper_digits(k)};
}

Plan<LimitValue> plan_limit_value(const LimitQuestion& question, int digits, const Context& /*context*/) {
  check_digits(digits);
  if (question.order != 0) return as_limit_value(plan_coefficient(question, digits));
  const LimitShape shape = known_shape(question.family, question.piece);
  if (shape.is_closed()) return as_limit_value(plan_closed_limit(question.family, shape, digits));
  return plan_hyper_value(question.family, shape, digits);
}

Plan<Limit> plan_limit(const CubeFamily& family, const Piece& piece, std::optional<int> digits,
                       const Model& /*model*/, const Context& context) {
  const int wanted = digits.value_or(default_digits);
  check_digits(wanted);
  const LimitShape shape = known_shape(family, piece);
  if (!shape.is_closed()) return plan_hyper_limit(family, shape, digits, context);
  check_limit_has_decimal(family, shape);
  const Plan<ClosedForm> plan = plan_closed_limit(family, shape, wanted);
  return {plan.method, plan.cost, [derive = plan.run, wanted](const Context& running) {
            const ClosedForm form = derive(running);
            return Limit{form, to_decimal(form, wanted, running)};
          }};
}

Limit limit(const CubeFamily& family, const Piece& piece, std::optional<int> digits, const Model& model,
            const Context& context) {
  return execute(plan_limit(family, piece, digits, model, context), context, "this limit",
                 "ask for fewer digits, or a smaller k or density");
}

}  // namespace safesquares
