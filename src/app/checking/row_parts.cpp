#include "app/checking/row_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/checking/program_words.hpp"
#include "app/checking/search_rows.hpp"
#include "base/text.hpp"
#include "puzzles/tilings/polyominoes.hpp"
#include "questions/counts.hpp"
#include "questions/sheets/errors.hpp"
#include "questions/sheets/header.hpp"

namespace safesquares::claims {
namespace {

/// Estimates, and what may change between releases.
constexpr auto unjudgeable_columns =
    std::to_array<std::string_view>({"rate", "extrapolated", "witness", "statement", "evidence"});

bool is_unjudgeable(const Command& command, std::string_view column) {
  if (command.name == "simulate" || command.name == "check") return true;
  // For `place`, the witness is the question.
  return command.name != "place" && std::ranges::count(unjudgeable_columns, column) > 0;
}

bool is_filled(const ClaimRow& row, std::string_view column) { return !row.other(column).empty(); }

std::vector<std::string_view> filled_columns(const ClaimRow& row) {
  std::vector<std::string_view> names;
  for (const auto& [name, field] : row.others) {
    if (!field.text.empty()) names.emplace_back(name);
  }
  return names;
}

/// Obeys the column `goal` or `kind`, which says what the quantity's name starts with.
void narrow_quantity(ClaimRow& row, std::string_view column, const std::string& prefix,
                     std::span<const std::string_view> choices) {
  const std::string word = lower_case(row.other(column));
  if (word.empty()) return;
  if (std::ranges::count(choices, word) == 0)
    throw InputError(
        fmt::format("the {} cannot be {}{}", column, in_quotes(word), suggestion_among(word, choices)));
  std::string& quantity = row.fields[Column::quantity];
  if (quantity.empty()) quantity = prefix + word;
  if (!quantity.starts_with(prefix + word)) {
    refuse(Column::quantity, fmt::format("the quantity {} and the {} {} disagree; leave one of them out",
                                         in_quotes(quantity), column, in_quotes(word)));
  }
  row.others.erase(std::string(column));
}

/// A tour's `from` is its start, and any other row's starts an open range.
void take_from(ClaimRow& row) {
  if (!is_filled(row, "from")) return;
  const bool of_tours = row.fields[Column::quantity].starts_with("tours") || is_filled(row, "tours") ||
                        is_filled(row, "directed");
  const Column column = of_tours ? Column::start : Column::n;
  if (!row.fields[column].empty() && row.fields[column] != row.other("from"))
    refuse(column,
           fmt::format("the columns from and {} say the same thing; leave one of them out", name_of(column)));
  row.move_to(column, "from");
  if (!of_tours) row.fields[column] += "..";
}

/// Whether the command's `exact` and `decimal` are no quantity of the catalogue.
bool owns_its_values(const Command& command) {
  return has_column(command, "decimal") && std::ranges::count(command.columns, "quantity") == 0;
}

/// `attackers` is that of a cell or a ring, or else it says which `cells` are counted.
bool could_be_census(const ClaimRow& row) {
  const std::string& quantity = row.fields[Column::quantity];
  const bool is_census = quantity.empty() && !row.claims_value();
  if (row.fields[Column::cell].empty() && row.fields[Column::ring].empty())
    return is_census && is_filled(row, "attackers") && row.others.contains("cells");
  return is_census || quantity == "cell-safe" || quantity == "attackers";
}

/// Whether the command's table could have this row, if it has its columns.
bool could_write(const Command& command, const ClaimRow& row) {
  const std::string_view name = command.name;
  const std::string& quantity = row.fields[Column::quantity];
  const std::string& piece = row.fields[Column::piece];
  const bool has_value = !row.fields[Column::value].empty();
  const auto has = [&](std::string_view column) { return row.others.contains(column); };
  if (names_piece(command) == piece.empty() || (has_value && owns_its_values(command))) return false;
  if (name == "search") return goal_of_quantity(quantity) || (quantity.empty() && !row.claims_value());
  if (name == "tours") return quantity.starts_with("tours") || (quantity.empty() && !row.claims_value());
  if (name == "tilings")
    return quantity == "tilings" || (quantity.empty() && !has_value && tiles_named(piece));
  if (name == "variance") return quantity.starts_with("variance") || (quantity.empty() && !has_value);
  if (name == "converge") return quantity.empty() || quantity == "mean" || quantity == "scaled-variance";
  if (name == "census") return could_be_census(row);
  if (!quantity.empty() || (row.claims_value() && !owns_its_values(command))) return false;
  if (name == "simulate") return has("seed") || has("trials") || has("standard_error");
  if (name == "place") return has("witness") && !tiles_named(piece);
  // Without a count, `safe` may be a search's optimum.
  return name != "distribution" ||
         (has("safe") && (has("placements") || has("probability") || row.claims_value()));
}

/// Of the commands that could have written the row, the one whose usual columns it lacks least of.
const Command& writer_of(const ClaimRow& row) {
  const std::vector<std::string_view> filled = filled_columns(row);
  std::vector<const Command*> best;
  std::ptrdiff_t fewest_lacking = 0;
  for (const Command& command : all_commands()) {
    const auto is_its_own = [&](std::string_view column) { return has_column(command, column); };
    if (!std::ranges::all_of(filled, is_its_own) || !could_write(command, row)) continue;
    const std::ptrdiff_t lacking = std::ranges::count_if(command.columns, [&](std::string_view column) {
      return column != "tiles" && std::ranges::count(column_names, column) == 0 &&
             !row.others.contains(column);
    });
    if (best.empty() || lacking < fewest_lacking) {
      best = {&command};
      fewest_lacking = lacking;
    } else if (lacking == fewest_lacking) {
      best.push_back(&command);
    }
  }
  if (best.size() == 1) return *best.front();
  if (row.place.columns[Column::piece] != 0 && row.fields[Column::piece].empty())
    refuse(Column::piece, "the piece is missing; name one, such as queen");
  const std::string columns =
      fmt::format("the column{} {}", filled.size() > 1 ? "s" : "", in_a_sentence(filled, " and "));
  if (!best.empty()) {
    throw InputError(
        fmt::format("{} could be from '{}' or from '{}'; add a column quantity, or the others of that table",
                    columns, best[0]->name, best[1]->name));
  }
  if (!row.claims_value() && row.fields[Column::quantity].empty()) {
    throw InputError(
        fmt::format("there is no column with a claim, and no table of the program has {} in such a row; "
                    "name a column 'value'",
                    columns));
  }
  throw InputError(
      fmt::format("{} cannot be judged in this row; if that is a note, add 'note' to its name", columns));
}

/// Takes out of the row what it claims about its own quantity.
void take_values(ClaimRow& row, RowParts& parts) {
  if (row.claims_value()) parts.values.emplace_back(row).others.clear();
  for (const Column column :
       {Column::value, Column::exact, Column::decimal, Column::numerator, Column::denominator})
    row.fields[column].clear();
}

void take_formula(ClaimRow& row, RowParts& parts) {
  if (!is_filled(row, "formula")) return;
  ClaimRow& claim = parts.values.emplace_back(question_of(row));
  for (const char* name : {"formula", "domain"}) claim.others.insert(row.others.extract(name));
}

/// Beside a value, `cells` alone can only be the size of the board.
void take_board_size(ClaimRow& row, RowParts& parts) {
  if (!is_filled(row, "cells") || is_filled(row, "attackers") || row.fields[Column::value].empty()) return;
  ClaimRow& claim = parts.values.emplace_back();
  claim.place = row.place;
  claim.fields[Column::quantity] = "cells";
  for (const Column column : {Column::piece, Column::k, Column::n, Column::ring, Column::without})
    claim.fields[column] = row.fields[column];
  claim.others.insert(row.others.extract("cells"));
  claim.move_to(Column::value, "cells");
}

void take_results(ClaimRow row, const Command& command, RowParts& parts) {
  if (command.name == "variance" && row.fields[Column::quantity].empty())
    row.fields[Column::quantity] = "variance";
  const bool has_value = !row.fields[Column::value].empty();
  if (!owns_its_values(command)) take_values(row, parts);
  if (command.name == "search") split_search_row(row, parts);
  for (auto other = row.others.begin(); other != row.others.end();) {
    const auto& [name, field] = *other;
    const bool unjudged = !field.text.empty() && is_unjudgeable(command, name);
    // The program writes no column `value`, so this field is the user's, and would pass for checked.
    if (unjudged && has_value)
      throw InputError(fmt::format("the column {} cannot be judged; add 'note' to its name", name));
    if (unjudged) parts.unjudged.push_back(name);
    other = unjudged || field.text.empty() ? row.others.erase(other) : std::next(other);
  }
  parts.command = &command;
  parts.results = std::move(row);
}

}  // namespace

ClaimRow question_of(const ClaimRow& row) {
  ClaimRow question;
  question.place = row.place;
  question.fields[Column::quantity] = row.fields[Column::quantity];
  for (const Column column : question_columns) question.fields[column] = row.fields[column];
  return question;
}

RowParts parts_of(ClaimRow row) {
  RowParts parts;
  std::string& quantity = row.fields[Column::quantity];
  quantity = canonical_word(quantity, '-');
  narrow_quantity(row, "goal", "", goal_names);
  narrow_quantity(row, "kind", "tours-", std::to_array<std::string_view>({"open", "closed"}));
  take_from(row);
  take_formula(row, parts);
  take_board_size(row, parts);
  // A value is recomputed, whatever its row says of a proof.
  if ((row.claims_value() || !parts.values.empty()) && !goal_of_quantity(quantity) &&
      is_filled(row, "proven")) {
    parts.unjudged.emplace_back("proven");
    row.others.erase("proven");
  }
  // Only `converge` has this quantity, or a shape beside n.
  const bool converges =
      quantity == "scaled-variance" ||
      (quantity.empty() && !row.fields[Column::shape].empty() && !row.fields[Column::n].empty());
  if (converges && row.claims_value() && row.fields[Column::value].empty()) {
    take_results(std::move(row), *std::ranges::find(all_commands(), "converge", &Command::name), parts);
  } else if (!filled_columns(row).empty()) {
    const Command& command = writer_of(row);
    take_results(std::move(row), command, parts);
  } else {
    take_values(row, parts);
    parts.results = std::move(row);
  }
  return parts;
}

}  // namespace safesquares::claims
