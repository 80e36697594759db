// A question gets the quickest method that any command has. On a large board that may be the quantity's
// proven formula in n, evaluated there.
#pragma once

#include <optional>
#include <utility>

#include "base/deadline.hpp"
#include "base/plan.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {

/// A formula is planned only for a job that would take longer than this.
inline constexpr double seconds_worth_a_formula = 0.2;

/// Makes the first plan. Only if that is refused, or takes over so many seconds, is the rival planned. That
/// may give nothing or throw, and is taken if it is admitted and far quicker.
template <typename First, typename Rival>
auto plan_with_rival(const First& plan_first, double seconds, const Rival& plan_rival,
                     const Context& context) {
  using AnyPlan = decltype(plan_first());
  const auto admitted_rival = [&]() -> std::optional<AnyPlan> {
    try {
      std::optional<AnyPlan> rival = plan_rival();
      return rival && affordable(rival->cost, context) ? rival : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;
    } catch (const TooLargeError&) {
      return std::nullopt;
    }
  };
  AnyPlan first;
  try {
    first = plan_first();
  } catch (const TooLargeError&) {
    if (auto rival = admitted_rival()) return *std::move(rival);
    throw;
  }
  if (!affordable(first.cost, context)) return admitted_rival().value_or(first);
  if (first.cost.seconds <= seconds) return first;
  // A formula's estimate may be far too low, so it gets only a share of the time that it would save.
  constexpr double rival_share = 0.1;
  auto rival = admitted_rival();
  if (!rival || rival->cost.seconds >= rival_share * first.cost.seconds) return first;
  first.cost.seconds *= rival_share;
  return with_fallback(*std::move(rival), std::move(first), "the question");
}

/// Plans the value of the quantity's formula at the question's side. It gives nothing or throws where there
/// is no formula, or a method is forced. The run throws `TooLargeError` if the formula holds only on larger
/// boards.
std::optional<Plan<Rational>> plan_by_formula(const Quantity& quantity, Question question,
                                              const Context& context);

/// The quantity's own plan, or its formula.
Plan<Value> plan_value(const Quantity& quantity, const Question& question, Accuracy accuracy,
                       const Context& context);

}  // namespace safesquares
