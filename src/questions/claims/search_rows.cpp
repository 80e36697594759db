#include "claims/search_rows.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/text.hpp"
#include "quantities/counts.hpp"

namespace safesquares::claims {
namespace {

class SearchRow {
 public:
  explicit SearchRow(const ClaimRow& row) : row_(&row) {}

  bool is_one() const {
    const bool claims_a_value =
        std::ranges::any_of(claim_columns, [&](Column column) { return row_->place.columns[column] != 0; });
    return !claims_a_value && (has("placements") || has("classes") || has("proven") || has("goal"));
  }
  /// Without the column `proven`, bounds that differ show a search that did not finish.
  bool is_proven() const {
    return has("proven") ? field("proven") != "no"
                         : field("upper").empty() || !has("lower") || field("lower") == field("upper");
  }

  std::vector<ClaimRow> claims() const {
    const std::string goal = this->goal();
    std::vector<ClaimRow> rows;
    const auto claim = [&](const std::string& quantity, std::string_view column) {
      if (field(column).empty()) return;
      ClaimRow& row = rows.emplace_back(*row_);
      row.fields[Column::quantity] = quantity;
      row.fields[Column::value] = field(column);
    };
    // A bound may be that of an unfinished search, unless it stands beside what only a finished one shows.
    const bool closed = has("proven") || (has("lower") && has("upper")) || !row_->fields[Column::p].empty();
    for (const std::string_view bound : {"lower", "upper"}) {
      if (!closed || (bound == "upper" && field(bound) == field("lower"))) continue;
      if (goal != "safest" && field(bound) != "0")
        claim(goal == "peaceful" ? "peaceful-most" : "dominating-fewest", bound);
      if (goal == "safest" && field(bound) != field("safe")) claim(goal, bound);
    }
    if (goal == "safest") claim(goal, "safe");
    claim(goal == "safest" ? "safest-placements" : goal, "placements");
    claim(goal + "-classes", "classes");
    if (rows.empty())
      throw InputError("the row claims no value; it needs placements, classes, safe, or both bounds");
    return rows;
  }

 private:
  bool has(std::string_view column) const { return row_->kept.contains(column); }
  std::string field(std::string_view column) const {
    return has(column) ? lower_case(trim(row_->kept.find(column)->second)) : "";
  }

  /// Named, or else inferred from the columns. With no safe cell, safest and dominating placements coincide.
  std::string goal() const {
    std::string named = has("goal") ? field("goal") : lower_case(row_->fields[Column::quantity]);
    if (std::ranges::count(goal_names, named) > 0) return named;
    // A distribution has `safe` and `placements` too, and other goals may have had `safe` left out.
    const bool from_search = has("proven") || has("classes") || has("witness");
    if (named.empty() && has("safe") && from_search)
      return field("safe").empty() || field("safe") == "0" ? "dominating" : "safest";
    if (named.empty() && has("placements") && has("classes") && has("proven") && has("witness"))
      return "peaceful";
    throw InputError(
        "the row does not say which search it is from; add a column goal with safest, dominating or "
        "peaceful");
  }

  const ClaimRow* row_;
};

}  // namespace

std::vector<ClaimRow> with_search_rows_split(std::vector<ClaimRow> rows, Problems& problems) {
  std::vector<ClaimRow> split_rows;
  bool any_proven = rows.empty();
  for (ClaimRow& row : rows) {
    const SearchRow searched(row);
    any_proven = any_proven || !searched.is_one() || searched.is_proven();
    if (!searched.is_one()) {
      split_rows.push_back(std::move(row));
    } else if (searched.is_proven()) {
      problems.attempt(row.place, [&] {
        for (ClaimRow& claim : searched.claims()) split_rows.push_back(std::move(claim));
      });
    }
  }
  if (!any_proven) problems.add(0, 0, "no row is proven, so nothing is claimed");
  return split_rows;
}

}  // namespace safesquares::claims
