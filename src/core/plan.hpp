// A job is planned before it is run, so that it can be compared with other methods and refused in time.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "safesquares/context.hpp"

namespace safesquares {

/// An estimate: time on one core, and peak memory. Either may be infinite, never NaN.
struct Cost {
  double seconds = 0;
  double bytes = 0;
};

/// The cost of both jobs, when the first one's memory is still held during the second.
inline Cost operator+(Cost left, Cost right) {
  return {left.seconds + right.seconds, left.bytes + right.bytes};
}

/// Making a plan is quick and checks the input. `run` owns copies of whatever it needs.
template <typename Result>
struct Plan {
  std::string method;
  Cost cost;
  std::function<Result(const Context&)> run;
};

/// Whether the job fits the context's memory and, unless it is forced, a day.
bool affordable(Cost cost, const Context& context);

/// Throws `TooLargeError` unless the job is affordable. The message reads "<job> needs about ...; <way_out>".
void admit(Cost cost, const Context& context, std::string_view job, std::string_view way_out);

/// Admits the plan, and runs it.
template <typename Result>
Result execute(const Plan<Result>& plan, const Context& context, std::string_view job,
               std::string_view way_out) {
  admit(plan.cost, context, job, way_out);
  return plan.run(context);
}

/// The index of the candidate to run; see `choose`.
std::size_t choose_index(std::span<const std::pair<std::string_view, Cost>> candidates,
                         std::span<const std::string_view> methods, const Context& context);

/// Picks one of the plans that apply to a job. `methods` lists all names that this dispatcher knows: if the
/// context asks for one, that is taken, or `InputError` says that it does not apply. Otherwise the fastest
/// plan that fits in memory wins, and "definition" only when it stands alone.
template <typename AnyPlan>
AnyPlan choose(std::vector<AnyPlan> plans, std::span<const std::string_view> methods,
               const Context& context) {
  std::vector<std::pair<std::string_view, Cost>> candidates;
  candidates.reserve(plans.size());
  for (const AnyPlan& plan : plans) candidates.emplace_back(plan.method, plan.cost);
  return std::move(plans[choose_index(candidates, methods, context)]);
}

}  // namespace safesquares
