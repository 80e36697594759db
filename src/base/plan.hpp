// A job is planned before it is run, so that it can be compared with other methods and refused in time.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/errors.hpp"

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

/// The cost of two jobs of which the first frees its memory before the second starts.
inline Cost one_after_another(Cost first, Cost second) {
  return {first.seconds + second.seconds, std::max(first.bytes, second.bytes)};
}

/// Making a plan is quick and checks the input. `run` owns copies of whatever it needs.
template <typename Result>
struct Plan {
  std::string method = {};
  Cost cost = {};
  std::function<Result(const Context&)> run;
};

/// Whether the job fits the context's memory and, unless it is forced, a day.
bool affordable(Cost cost, const Context& context);

/// This is ten years on one core. Nobody is told to force a longer job.
inline constexpr double hopeless_seconds = 3650 * 86400.0;

/// A refusal for time alone, which a forced context does not make, of a job that is not hopeless.
class TooSlowError : public TooLargeError {
 public:
  using TooLargeError::TooLargeError;
};

/// Throws `TooSlowError`, or a plain `TooLargeError` if the job is hopeless.
[[noreturn]] void refuse_for_time(Cost cost, const std::string& reason);

/// Throws "<job> needs about ..." unless the job is affordable. The message gives no advice: each front finds
/// the suggestions that would be admitted, and words them for its own caller.
void check_resource_limits(Cost cost, const Context& context, std::string_view job);

/// Admits the plan, and runs it.
template <typename Result>
Result execute(const Plan<Result>& plan, const Context& context, std::string_view job) {
  check_resource_limits(plan.cost, context, job);
  return plan.run(context);
}

/// Work that no plan has announced, such as settling a tie, may take a few seconds, or some times what was
/// planned. The second function throws, as `check_resource_limits` does, where the first is false.
bool affordable_extra(Cost extra, Cost planned, const Context& context);
void check_extra_resources(Cost extra, Cost planned, const Context& context, std::string_view job);

/// The same plan, with a quick last step applied to its result.
template <typename Result, typename Step>
auto then(Plan<Result> plan, Step step) -> Plan<std::invoke_result_t<Step, Result>> {
  return {std::move(plan.method), plan.cost,
          [run = std::move(plan.run), step = std::move(step)](const Context& context) {
            return step(run(context));
          }};
}

/// The method that the context forces, if it is one of a dispatcher's own. A method forced on one stage
/// of a job thus leaves the other stages automatic.
std::optional<std::string_view> forced_method(const Context& context,
                                              std::span<const std::string_view> methods);
/// Whether every stage must use its brute-force twin.
bool by_definition(const Context& context);
/// Whether to use only the instructions that every processor has, as tests ask with the name "portable".
bool portable_code(const Context& context);

/// The index of the candidate to run; see `choose`.
std::size_t choose_index(std::span<const std::pair<std::string_view, Cost>> candidates,
                         std::span<const std::string_view> methods, const Context& context);

/// Picks one of the plans that apply to a job. `methods` lists all names that this dispatcher knows: if the
/// context asks for one, its best plan is taken, or `InputError` says that it does not apply. Otherwise the
/// fastest plan that fits in memory wins, and "definition" only when it stands alone.
template <typename AnyPlan>
AnyPlan choose(std::vector<AnyPlan> plans, std::span<const std::string_view> methods,
               const Context& context) {
  std::vector<std::pair<std::string_view, Cost>> candidates;
  candidates.reserve(plans.size());
  for (const AnyPlan& plan : plans) candidates.emplace_back(plan.method, plan.cost);
  return std::move(plans[choose_index(candidates, methods, context)]);
}

}  // namespace safesquares
