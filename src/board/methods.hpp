// A dispatcher is a table of methods. Each row has a name, the features that the method supports, and the
// function that plans it. That function is only asked about problems that have no other feature.
#pragma once

#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/plan.hpp"
#include "board/features.hpp"

namespace safesquares {

/// `Planner` is a function type that returns an optional plan, which is empty where the method does not
/// reach.
template <typename Planner>
struct Method {
  std::string_view name;
  Features supports;
  Planner* plan;

  /// Returns the plan under the method's name, or nothing if the method declines.
  template <typename... Arguments>
  std::invoke_result_t<Planner, const Arguments&...> offer(Features present,
                                                           const Arguments&... arguments) const {
    if (!supports.includes(present)) return std::nullopt;
    auto offered = plan(arguments...);
    if (offered) offered->method = name;
    return offered;
  }
};

/// The names that `Context::with_method` can force on a table.
template <typename Table>
std::vector<std::string_view> method_names(const Table& methods) {
  std::vector<std::string_view> names;
  for (const auto& method : methods) {
    if (names.empty() || names.back() != method.name) names.push_back(method.name);
  }
  return names;
}

/// Adds the plan that `ask(row)` gives for each row that supports the features. A plan without a name takes
/// that of its row. Throws `InputError` if no row supports all the features; `job` names the work in that
/// message.
template <typename AnyPlan, typename Table, typename Ask>
void add_plans(std::vector<AnyPlan>& plans, const Table& methods, Features present, std::string_view job,
               const Ask& ask) {
  Features supported;
  bool asked = false;
  for (const auto& row : methods) {
    supported |= row.supports;
    if (!row.supports.includes(present)) continue;
    asked = true;
    std::optional<AnyPlan> plan = ask(row);
    if (!plan) continue;
    if (plan->method.empty()) plan->method = row.name;
    plans.push_back(*std::move(plan));
  }
  if (asked) return;
  check_supported(present, supported, job);
  throw InputError(std::string(job) + " is not known for these pieces on this board");
}

/// The plans of all methods that apply, each under its row's name.
template <typename Table, typename... Arguments>
auto offered_plans(const Table& methods, Features present, std::string_view job,
                   const Arguments&... arguments) {
  std::vector<typename decltype(std::begin(methods)->plan(arguments...))::value_type> plans;
  add_plans(plans, methods, present, job,
            [&](const auto& method) { return method.offer(present, arguments...); });
  return plans;
}

/// The plan of the forced method, or else the quickest; see `choose`.
template <typename Table, typename... Arguments>
auto choose_method(const Table& methods, Features present, std::string_view job, const Context& context,
                   const Arguments&... arguments) {
  return choose(offered_plans(methods, present, job, arguments...), method_names(methods), context);
}

}  // namespace safesquares
