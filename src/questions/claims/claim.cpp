#include "claims/claim.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "board/model_rules.hpp"
#include "claims/search_rows.hpp"
#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "quantities/cell_text.hpp"
#include "sheets/field_values.hpp"
#include "sheets/header.hpp"
#include "sheets/read_rows.hpp"

namespace safesquares::claims {
namespace {

std::string claimed_text(const ClaimRow& row, Column column) {
  if (column != Column::numerator) return row.fields[column];
  const std::string& top = row.fields[Column::numerator];
  const std::string& bottom = row.fields[Column::denominator];
  if (top.empty() && bottom.empty()) return {};
  if (top.empty() || bottom.empty())
    throw InputError("a fraction needs a numerator and a denominator; give both");
  const auto bracketed = [](const std::string& part) {
    return part.find_first_not_of("0123456789") == std::string::npos ? part : "(" + part + ")";
  };
  return bracketed(top) + "/" + bracketed(bottom);
}

/// The digits of 0.0476... Dots after anything else are left for the parser to refuse.
std::string_view without_dots(std::string_view text) {
  for (const std::string_view dots : {"...", "…", "\\ldots", "\\dots"}) {
    if (!text.ends_with(dots)) continue;
    const std::string_view number = text.substr(0, text.size() - dots.size());
    const auto literal = Expression::parse(number).literal();
    if (literal && literal->approximate) return number;
  }
  return text;
}

bool names_cells(std::string_view text) {
  try {
    const auto cells = parse_cells(text);
    return !cells.empty() && cells.front().size() > 1 && cells.front().front().literal();
  } catch (const InputError&) {
    return false;
  }
}

/// Release 1.0.0 took a column `shape` for a note, as it still is where it cannot be a limit's. The same goes
/// for `without`, outside tours and tilings, unless it names cells.
bool is_note(Column column, const ClaimRow& row, const Quantity* quantity) {
  if (column == Column::without)
    return (quantity == nullptr || quantity->needs.puzzle == Needs::Puzzle::none) &&
           !names_cells(row.fields[column]);
  return column == Column::shape &&
         (!row.fields[Column::n].empty() || row.fields[column].find_first_of("0123456789") != 0);
}

/// In a table that `formula` has written, `formula` is the value and `from` starts an open range. Beside a
/// column of claims they are notes, as in release 1.0.0. Returns whether the row is from such a table.
bool take_formula_columns(ClaimRow& row) {
  const auto formula = row.kept.find("formula");
  if (formula == row.kept.end() ||
      std::ranges::any_of(claim_columns, [&](Column column) { return row.place.columns[column] != 0; }))
    return false;
  row.fields[Column::value] = bare_field(formula->second, Column::value);
  const auto from = row.kept.find("from");
  if (from != row.kept.end() && !bare_field(from->second).empty() && row.fields[Column::n].empty())
    row.fields[Column::n] = std::string(bare_field(from->second)) + "..";
  return true;
}

/// If n is an open range, as 4.., moves it and `n_class` to `claim.open`. The lists keep its first side.
void take_open_range(Claim& claim, const Context& context) {
  claim.open = read_open_range(claim.lists.sides, claim.lists.n_class, context);
  if (!claim.open) return;
  claim.lists.sides = to_text(claim.open->first);
  claim.lists.n_class = {};
}

/// Reads every column, so that all the bad ones are reported.
bool read_question(const ClaimRow& row, Claim& claim, Problems& problems, const Context& context) {
  const std::string& name = row.fields[Column::quantity];
  bool good = problems.attempt(row.place, [&] {
    claim.quantity =
        in_column(Column::quantity, [&] { return &find_quantity(name.empty() ? "mean" : name); });
  });
  for (const Column column : question_columns) {
    if (row.fields[column].empty() || is_note(column, row, claim.quantity)) continue;
    good =
        problems.attempt(row.place, [&] { claim.lists.read(column, row.fields[column], context); }) && good;
  }
  good = good &&
         problems.attempt(row.place, [&] { in_column(Column::n, [&] { take_open_range(claim, context); }); });
  return good && problems.attempt(row.place, [&] { check_lists_fit(claim.lists, claim.quantity->needs); });
}

std::string describe_question(const Claim& claim, ClaimRow row) {
  const SweepLists& lists = claim.lists;
  if (lists.shapes.empty()) row.fields[Column::shape].clear();
  if (lists.without.empty()) row.fields[Column::without].clear();
  if (lists.order == 0) row.fields[Column::order].clear();
  row.fields[Column::n_class] = (claim.open ? claim.open->n_class : lists.n_class).str();
  row.fields[Column::model] =
      full_model_name(lists.model, lists.torus, lists.blocking, lists.coin ? lists.coin->str() : "");
  std::string pieces;
  for (const Piece& piece : lists.pieces) pieces += (pieces.empty() ? "" : " and ") + piece.name();
  return describe(*claim.quantity, lists.army.empty() ? pieces : army_name(lists.army), row.fields);
}

std::optional<Claim> read_claim(ClaimRow row, Problems& problems, const Context& context) {
  Claim claim;
  claim.place = row.place;
  const bool from_formula = take_formula_columns(row);
  bool good = read_question(row, claim, problems, context);
  claim.every_density = good && from_formula && !claim.quantity->needs.board &&
                        claim.lists.densities.empty() && claim.lists.army.empty() && !claim.lists.coin;
  if (claim.every_density) claim.lists.densities = {1};
  std::string shown;
  for (const Column column : claim_columns) {
    const auto read = [&] {
      const std::string text = claimed_text(row, column);
      if (text.empty()) return;
      claim.values.push_back(ClaimedValue::parse(text, column));
      shown += (shown.empty() ? ": " : " and ") + abridged(text);
    };
    good = problems.attempt(row.place, [&] { in_column(column, read); }) && good;
  }
  const auto require_value = [&] {
    Column blamed = Column::value;
    for (const Column column : {Column::decimal, Column::exact, Column::value}) {
      if (row.place.columns[column] != 0) blamed = column;
    }
    if (claim.values.empty()) refuse(blamed, "the row claims no value; give one, or start the row with #");
  };
  if (!good || !problems.attempt(row.place, require_value)) return std::nullopt;
  claim.note = note_on_signs(row.fields[Column::piece]).value_or("");
  claim.description = describe_question(claim, std::move(row)) + shown;
  return claim;
}

}  // namespace

ClaimedValue ClaimedValue::parse(std::string_view text, Column column) {
  const std::string_view number = without_dots(text);
  ClaimedValue value{column, Expression::parse(number), {}, number.size() < text.size()};
  value.expression.check_unambiguous();
  // At --digits 2, a count of 26.7 is written 27. Only zero itself is written 0.
  auto literal = value.expression.literal();
  if (literal && (literal->approximate || (column == Column::decimal && literal->digits != 0))) {
    value.approximation = std::move(literal);
  }
  return value;
}

std::vector<Claim> read_claims(std::string_view bytes, Problems& problems, const Context& context,
                               const ByColumn<std::string>& preset) {
  std::vector<std::string_view> kept{"formula", "from"};
  kept.insert(kept.end(), search_columns.begin(), search_columns.end());
  std::vector<Claim> claims;
  for (ClaimRow& row : with_search_rows_split(read_rows(bytes, problems, context, kept, preset), problems)) {
    context.throw_if_stopped();
    if (auto claim = read_claim(std::move(row), problems, context)) claims.push_back(*std::move(claim));
  }
  return claims;
}

ByColumn<std::string> preset_columns(const std::map<std::string, std::string>& values) {
  ByColumn<std::string> preset;
  for (const auto& [name, value] : values) {
    const std::string word = canonical_word(name, '_');
    const auto* const known = std::ranges::find(column_names, word);
    if (known == column_names.end())
      throw InputError(
          fmt::format("{} is not a column of claims{}", in_quotes(name), did_you_mean(word, column_names)));
    std::string& field = preset[static_cast<Column>(known - column_names.begin())];
    if (!field.empty()) throw InputError(fmt::format("{} is set twice; set it once", word));
    field = trim(value);
    if (field.empty()) throw InputError(fmt::format("{} is set to nothing; give a value", word));
  }
  return preset;
}

std::string describe(const Quantity& quantity, std::string_view pieces, const ByColumn<std::string>& fields) {
  std::string text = fmt::format("{} of {}", quantity.name, pieces);
  for (const Column column : question_columns) {
    const std::string& field = fields[column];
    if (field.empty() || column == Column::piece || (column == Column::order && field == "0")) continue;
    if (column == Column::n_class) {
      if (field != "all") text += ", n=" + field;
    } else if (column == Column::model) {
      if (field != "paper") text += ", " + field;
    } else {
      text += fmt::format(", {}={}", name_of(column), abridged(field));
    }
  }
  return text;
}

std::string abridged(std::string_view field) {
  constexpr std::size_t longest = 100;
  std::string text(field.size() <= longest ? field : shortened(field, longest / 2));
  std::ranges::replace_if(
      text, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return text;
}

}  // namespace safesquares::claims
