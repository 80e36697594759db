// A dispatcher is a table of methods. Each row has a name, the features that the method supports, and the
// function that plans it. That function is only asked about problems that have no other feature.
#pragma once

#include <iterator>
#include <optional>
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

  /// The plan, with the method's name. Empty if the method declines.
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

/// The plans of all methods that apply. Throws `InputError` if no method supports one of the features; `job`
/// names the work in that message.
template <typename Table, typename... Arguments>
auto offered_plans(const Table& methods, Features present, std::string_view job,
                   const Arguments&... arguments) {
  std::vector<typename decltype(std::begin(methods)->offer(present, arguments...))::value_type> plans;
  Features supported;
  for (const auto& method : methods) {
    supported |= method.supports;
    if (auto plan = method.offer(present, arguments...)) plans.push_back(*std::move(plan));
  }
  check_supported(present, supported, job);
  return plans;
}

/// The plan of the forced method, or else the quickest; see `choose`.
template <typename Table, typename... Arguments>
auto choose_method(const Table& methods, Features present, std::string_view job, const Context& context,
                   const Arguments&... arguments) {
  return choose(offered_plans(methods, present, job, arguments...), method_names(methods), context);
}

}  // namespace safesquares
