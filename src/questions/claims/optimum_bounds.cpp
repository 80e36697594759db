// Judges claimed bounds on a search's optimum. That may be out of reach, as it was for whoever gave only
// bounds. So the search runs against a clock, and the bounds that it proves are compared with those that are
// claimed.
#include <fmt/format.h>

#include <utility>

#include "base/integers.hpp"
#include "questions/claims/judge.hpp"
#include "questions/counts.hpp"

namespace safesquares::claims {
namespace {

/// Loose bounds are settled by a short search. Only the others get the long one.
constexpr double short_search_seconds = 0.25;
constexpr double long_search_seconds = 30;

struct BoundsCase {
  Question question;
  SearchGoal goal;
  std::optional<Rational> lower;
  std::optional<Rational> upper;

  Plan<SearchOutcome> search(std::optional<double> time_limit, const Context& context) const {
    SearchOptions options = search_options(goal, question);
    options.wants = {false, false, false};
    options.time_limit = time_limit;
    return plan_search(question, options, context);
  }

  Judgement judge(const SearchOutcome& found) const {
    if (found.proven && !found.lower) return {ClaimVerdict::fails, Field::text("no placement")};
    const bool refuted = (lower && found.upper && *lower > *found.upper) ||
                         (upper && found.lower && *upper < *found.lower) ||
                         (lower && upper && *lower > *upper);
    const bool proven = (!lower || (found.lower && *lower <= *found.lower)) &&
                        (!upper || (found.upper && *upper >= *found.upper));
    Judgement judgement;
    if (refuted || !proven) judgement.verdict = refuted ? ClaimVerdict::fails : ClaimVerdict::undecided;
    if (found.lower && found.lower == found.upper) {
      judgement.value = Field::integer(*found.lower);
      return judgement;
    }
    const auto text = [](const std::optional<Integer>& bound) { return bound ? to_text(*bound) : "?"; };
    judgement.value = Field::text(fmt::format("from {} to {}", text(found.lower), text(found.upper)));
    if (judgement.verdict == ClaimVerdict::undecided)
      judgement.remark = "--force lifts the search's time limit";
    return judgement;
  }

  Judgement search_and_judge(const Context& context) const {
    Judgement quick = judge(search(short_search_seconds, context).run(context));
    if (quick.verdict != ClaimVerdict::undecided) return quick;
    const auto plan = search(context.force() ? std::nullopt : std::optional(long_search_seconds), context);
    return affordable(plan.cost, context) ? judge(plan.run(context)) : quick;
  }
};

}  // namespace

Plan<Judgement> plan_bounds(const Claim& claim, const std::optional<Expression>& lower,
                            const std::optional<Expression>& upper, const Context& context) {
  if (claim.open) refuse(Column::n, "bounds are not judged on an open range; give it an end");
  const ParameterGrid grid = claim.cases(context);
  const auto case_at = [=, goal = goal_of_quantity(claim.quantity->name).value()](std::size_t index,
                                                                                  const Context& reading) {
    BoundsCase one{grid[index], goal, {}, {}};
    if (lower) one.lower = lower->rational(one.question.bindings(), reading);
    if (upper) one.upper = upper->rational(one.question.bindings(), reading);
    return one;
  };
  Cost cost;
  for (std::size_t index = 0; index < grid.size() && affordable(cost, context); ++index)
    cost = one_after_another(cost, case_at(index, context).search(long_search_seconds, context).cost);
  return {"auto", cost, [=](const Context& running) {
            Judgement worst;
            for (std::size_t index = 0; index < grid.size() && worst.verdict != ClaimVerdict::fails;
                 ++index) {
              Judgement own = case_at(index, running).search_and_judge(running);
              own.label = grid.label(index);
              keep_worse(worst, std::move(own));
            }
            return worst;
          }};
}

}  // namespace safesquares::claims
