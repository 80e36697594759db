// What `limit`, `converge` and `formula` share.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "app/queries/arguments.hpp"
#include "app/queries/options.hpp"
#include "limits/limit_plan.hpp"

namespace safesquares {

inline constexpr Option limit_of_option{"of", "WHAT", "mean (default), or variance: p times the variance"};

inline LimitOf limit_of(const Arguments& arguments) {
  return arguments.choice("of", {"mean", "variance"}) == "variance" ? LimitOf::variance : LimitOf::mean;
}

/// `shape` follows `k` when the option is given.
inline std::vector<std::string_view> with_shape_column(std::vector<std::string_view> columns,
                                                       const Arguments& arguments) {
  if (arguments.has("shape")) columns.insert(std::ranges::find(columns, "k") + 1, "shape");
  return columns;
}

}  // namespace safesquares
