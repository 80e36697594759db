// The catalogue's limits as n grows.
#include "questions/armies.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

LimitQuestion limit_question(const Question& q, LimitOf of) {
  return {family_of(q), q.piece, q.model, q.order, q.n_class, of};
}

Plan<Value> limit_of_mean(const Question& q, Want want, const Context& context) {
  if (!q.army.empty() || q.coin) return plan_growing_limit(q, want, context);
  return plan_limit(limit_question(q, LimitOf::mean), want, context);
}

Plan<Value> limit_of_variance(const Question& q, Want want, const Context& context) {
  if (!q.army.empty()) throw InputError("the limit of the variance takes a piece and a density, not an army");
  return plan_limit(limit_question(q, LimitOf::variance), want, context);
}

template <LimitOf of>
Reach reach_of(const Question& q) {
  return q.is_mixed() ? Reach() : limit_reach(limit_question(q, of));
}

}  // namespace

CubeFamily family_of(const Question& question) {
  CubeFamily family(question.k);
  if (!question.shape.empty()) family = family.with_shape(question.shape);
  if (question.density_given || question.d != 1) family = family.with_density(question.d);
  return question.torus ? family.as_torus() : family;
}

std::vector<Quantity> limit_quantities() {
  return {{"limit",
           "limit of the mean as n grows",
           {.board = false, .pieces = Needs::Pieces::unused, .armies = true, .coins = true},
           limit_of_mean,
           false,
           reach_of<LimitOf::mean>},
          {"limit-scaled-variance", "limit of p times the variance as n grows", needs::limit,
           limit_of_variance, false, reach_of<LimitOf::variance>}};
}

}  // namespace safesquares
