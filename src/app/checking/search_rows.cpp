#include "app/checking/search_rows.hpp"

#include <string>
#include <utility>

#include "base/text.hpp"
#include "questions/counts.hpp"
#include "questions/sheets/field_values.hpp"

namespace safesquares::claims {
namespace {

class SearchRow {
 public:
  SearchRow(ClaimRow& row, RowParts& parts) : row_(row), parts_(parts) {}

  void split() {
    const bool proven = is_proven();
    if (proven || has_bounds()) goal_ = goal();
    if (has_bounds()) take_bounds(proven);
    if (proven) {
      take_counts();
    } else {
      name_the_rest();
    }
    row_.others.erase("proven");
    row_.fields[Column::quantity] = goal_;
  }

 private:
  bool has(std::string_view column) const { return row_.others.contains(column); }
  std::string field(std::string_view column) const { return lower_case(row_.other(column)); }
  bool has_bounds() const { return !field("lower").empty() || !field("upper").empty(); }

  /// The program shows no unproven count without the column `proven`.
  bool is_proven() const {
    const std::string word = field("proven");
    if (word.empty()) return true;
    if (const std::optional<bool> yes = yes_or_no(word)) return *yes;
    throw InputError("proven cannot be " + in_quotes(word) + "; write yes or no");
  }

  /// Named, or else inferred from the columns. With no safe cell, safest and dominating placements coincide.
  std::string goal() const {
    if (const auto named = goal_of_quantity(row_.fields[Column::quantity]))
      return std::string(goal_names.at(static_cast<std::size_t>(*named)));
    if (has("safe") && (has("proven") || has("classes") || has("witness"))) {
      const bool none_safe = field("safe").empty() || field("safe") == "0";
      // Beside no safe cell, a lower bound of 0 is on those cells, since no board is dominated by no piece.
      return none_safe && field("lower") != "0" ? "dominating" : "safest";
    }
    if (has("placements") && has("classes") && has("proven") && has("witness")) return "peaceful";
    throw InputError(
        "the row does not say which search it is from; add a column goal with safest, dominating or "
        "peaceful");
  }

  ClaimRow about(const std::string& quantity) const {
    ClaimRow claim = question_of(row_);
    claim.fields[Column::quantity] = quantity;
    return claim;
  }

  /// The most or the fewest pieces are the answer, so p is no part of that question.
  ClaimRow about_optimum() const {
    if (goal_ == "safest") return about(goal_);
    ClaimRow claim = about(goal_ == "peaceful" ? "peaceful-most" : "dominating-fewest");
    claim.fields[Column::p].clear();
    return claim;
  }

  void claim(ClaimRow subject, const char* column) {
    if (field(column).empty()) return;
    subject.others.insert(row_.others.extract(column));
    subject.move_to(Column::value, column);
    parts_.values.push_back(std::move(subject));
  }

  void take_bounds(bool proven) {
    const std::string lower = field("lower");
    const std::string upper = field("upper");
    // Bounds that differ, or one that stands alone, may be those of an unfinished search.
    if (!proven || (field("proven").empty() && lower != upper)) {
      parts_.bounds = about_optimum();
      for (const char* bound : {"lower", "upper"}) parts_.bounds->others.insert(row_.others.extract(bound));
      const bool counts_at_p = proven && (!field("placements").empty() || !field("classes").empty());
      if (goal_ != "safest" && !counts_at_p && !row_.fields[Column::p].empty())
        parts_.unjudged.emplace_back("p");
      return;
    }
    const std::string optimum = goal_ == "safest" ? field("safe") : "";
    if (lower != optimum) claim(about_optimum(), "lower");
    if (upper != optimum && upper != lower) claim(about_optimum(), "upper");
    for (const char* bound : {"lower", "upper"}) row_.others.erase(bound);
    const std::string& p = row_.fields[Column::p];
    if (goal_ == "safest" || p.empty() || p == lower || p == upper) return;
    parts_.values.emplace_back(about_optimum()).fields[Column::value] = p;
  }

  void take_counts() {
    // Beside the most peaceful pieces, the counts are of so many.
    if (row_.fields[Column::quantity] == "peaceful-most" && row_.fields[Column::p].empty() &&
        !parts_.values.empty())
      row_.fields[Column::p] = parts_.values.front().fields[Column::value];
    const bool counts = !field("placements").empty() || !field("classes").empty();
    if (goal_ == "safest") claim(about(goal_), "safe");
    // The placements that are counted leave no cell safe by definition.
    if (goal_ == "dominating" && counts && field("safe") == "0") row_.others.erase("safe");
    claim(about(goal_ == "safest" ? "safest-placements" : goal_), "placements");
    claim(about(goal_ + "-classes"), "classes");
  }

  /// The other fields of an unproven row describe only the best placement so far.
  void name_the_rest() {
    for (const auto& [name, other] : std::exchange(row_.others, {})) {
      if (name != "proven" && !other.text.empty()) parts_.unjudged.push_back(name);
    }
  }

  ClaimRow& row_;
  RowParts& parts_;
  std::string goal_;
};

}  // namespace

void split_search_row(ClaimRow& row, RowParts& parts) { SearchRow(row, parts).split(); }

}  // namespace safesquares::claims
