#include "questions/sheets/field_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "base/text.hpp"
#include "questions/claims/sign.hpp"
#include "questions/sheets/csv.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::claims {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::array quantity_columns{Column::d,       Column::value,     Column::exact,
                                      Column::decimal, Column::numerator, Column::denominator};
constexpr std::array count_columns{Column::k, Column::n, Column::p, Column::attacked, Column::order};

template <typename Range, typename Value>
bool among(const Range& range, const Value& value) {
  return std::ranges::count(range, value) > 0;
}

/// A number's runs of digits, and the marks between them: -1,234.5% has 1 234 5 and , . with - and % around.
struct Runs {
  std::string_view before;
  std::vector<std::string_view> digits;
  std::vector<std::string_view> marks;
  std::string_view after;
};

/// Gives nothing unless the field starts with digits, after a sign, and has only such marks between its runs.
template <typename Marks>
std::optional<Runs> runs_of(std::string_view field, const Marks& marks) {
  Runs runs;
  runs.before = field.substr(0, field.find_first_of(decimal_digits));
  constexpr auto signs = std::to_array<std::string_view>({"", "+", "-", "\u2212", "\u2013"});
  if (runs.before.size() == field.size() || !among(signs, runs.before)) return std::nullopt;
  field.remove_prefix(runs.before.size());
  for (;;) {
    runs.digits.push_back(field.substr(0, field.find_first_not_of(decimal_digits)));
    field.remove_prefix(runs.digits.back().size());
    const std::string_view mark = field.substr(0, field.find_first_of(decimal_digits));
    if (mark.size() == field.size() || !among(marks, mark)) break;
    runs.marks.push_back(mark);
    field.remove_prefix(mark.size());
  }
  runs.after = field;
  return runs;
}

/// Returns the runs of a lone number, which may end in an exponent or %.
std::optional<Runs> lone_number(std::string_view field) {
  constexpr auto marks =
      std::to_array<std::string_view>({",", ".", " ", "'", "’", "\u00a0", "\u2009", "\u202f"});
  auto runs = runs_of(field, marks);
  if (!runs) return runs;
  const std::string_view after = trim_blanks(runs->after);
  const bool exponent = (after.starts_with('e') || after.starts_with('E')) && after.size() > 1 &&
                        after.find_first_not_of("0123456789+-\u2212", 1) == std::string_view::npos;
  return after.empty() || after == "%" || exponent ? runs : std::nullopt;
}

/// Whether the first `count` marks, at least one, could separate thousands.
bool groups_thousands(const Runs& runs, std::size_t count) {
  if (count == 0 || runs.digits[0].size() > 3 || runs.digits[0][0] == '0') return false;
  for (std::size_t i = 0; i < count; ++i) {
    if (runs.marks[i] != runs.marks[0] || runs.digits[i + 1].size() != 3) return false;
  }
  return true;
}

bool is_nan(std::string_view field) { return field.size() == 3 && lower_case(field) == "nan"; }

bool is_decimal_mark(std::string_view mark) { return mark == "," || mark == "."; }

/// Whether the one mark may be decimal or separate thousands, as in 1,234 and 1.234.
bool reads_two_ways(const Runs& runs) {
  return runs.marks.size() == 1 && is_decimal_mark(runs.marks[0]) && groups_thousands(runs, 1) &&
         runs.after.empty();
}

/// Whether the last mark can only be a decimal one.
bool ends_in_decimals(const Runs& runs) {
  if (runs.marks.empty() || !is_decimal_mark(runs.marks.back())) return false;
  if (runs.marks.size() == 1) return !reads_two_ways(runs);
  return runs.marks.back() != runs.marks[0] && groups_thousands(runs, runs.marks.size() - 1);
}

std::string joined(const Runs& runs, bool with_point) {
  std::string text(runs.before);
  for (std::size_t i = 0; i < runs.digits.size(); ++i) {
    if (with_point && i + 1 == runs.digits.size()) text += '.';
    text += runs.digits[i];
  }
  return text.append(runs.after);
}

bool has_month_name(std::string_view field) {
  constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec";
  const std::string lower = lower_case(field);
  if (lower.find_first_of("()^*+") != std::string::npos ||
      lower.find_first_of(decimal_digits) == std::string::npos) {
    return false;
  }
  return std::ranges::any_of(split(months, ' '), [&](std::string_view name) {
    const std::size_t at = lower.find(name);
    return at != std::string::npos && (at == 0 || lower[at - 1] < 'a' || lower[at - 1] > 'z');
  });
}

/// Recognises 5/21/2026, 2026-05-21, 21.05.26 and 21-May, perhaps with a time of day.
bool is_date(std::string_view field) {
  if (field.size() > 40) return false;
  if (has_month_name(field)) return true;
  const auto runs = runs_of(field, std::to_array<std::string_view>({"/", "-", "."}));
  if (!runs || !runs->before.empty() || runs->digits.size() != 3 || runs->marks[0] != runs->marks[1])
    return false;
  if (!runs->after.empty() && runs->after.find(':') == std::string_view::npos) return false;
  const std::size_t first = runs->digits[0].size();
  const std::size_t last = runs->digits[2].size();
  return runs->digits[1].size() <= 2 &&
         ((first == 4 && last <= 2) || (first <= 2 && (last == 2 || last == 4)));
}

bool ends_in_zeros(const Runs& runs) {
  return runs.digits.back().find_first_not_of('0') == std::string_view::npos;
}

}  // namespace

/// In the columns k, n, p and order, a comma may also separate the entries of a list.
std::string NumberStyle::plain_count(std::string field, Column column) const {
  const auto runs = lone_number(field);
  if (!runs || runs->marks.empty()) return field;
  if (runs->marks.size() == 1 && runs->digits[1].size() == 5 && runs->after.starts_with("E+")) {
    throw InputError(
        fmt::format("{} looks rounded by a spreadsheet; format the column as text, and enter every digit",
                    in_quotes(field)));
  }
  if (reads_two_ways(*runs) && runs->marks[0] == ".") {
    throw InputError(fmt::format("{} is ambiguous; write {} if the point separates thousands",
                                 in_quotes(field), joined(*runs, false)));
  }
  if (!groups_thousands(*runs, runs->marks.size()) || !runs->after.empty()) {
    if (runs->marks.size() != 1 || runs->marks[0] != ",") return field;
    // Only these columns can be lists with 0 in them, and for the attacks that is usual.
    const bool may_be_list = column == Column::attacked ||
                             ((column == Column::p || column == Column::order) && !expects_decimal_commas());
    if (may_be_list && runs->digits[1] == "0" && runs->after.empty()) {
      throw InputError(fmt::format("{} is ambiguous; write {}, or put a space after each comma of a list",
                                   in_quotes(field), runs->digits[0]));
    }
    return ends_in_zeros(*runs) || !runs->after.empty() ? joined(*runs, true) : field;
  }
  if (reads_two_ways(*runs) && ends_in_zeros(*runs) && expects_decimal_commas()) {
    throw InputError(fmt::format("{} is ambiguous; write {} or {}", in_quotes(field), joined(*runs, false),
                                 runs->digits[0]));
  }
  const bool padded = std::ranges::any_of(runs->digits, [](std::string_view run) { return run[0] == '0'; });
  if (runs->marks[0] != "," || padded) return joined(*runs, false);
  throw InputError(fmt::format("{} is ambiguous; write {}, or put a space after each comma of a list",
                               in_quotes(field), joined(*runs, false)));
}

bool is_hash_word(std::string_view field) {
  if (!field.starts_with('#')) return false;
  field.remove_prefix(std::min(field.find_first_not_of('#'), field.size()));
  return trim_blanks(field).size() == field.size();
}

bool is_spreadsheet_error(std::string_view field) {
  if ((field.starts_with("#N/") && field.size() == 4) || field == "#NV") return true;
  return field.starts_with('#') && field.size() > 3 && field.size() < 16 &&
         (field.ends_with('?') || field.ends_with('!')) &&
         field.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

std::string_view bare_field(std::string_view field, std::optional<Column> column) {
  // Without its =, the unknown sign =< would pass for <.
  if (field.starts_with('=') && split_sign(field.substr(1)).sign == Sign::equal) field.remove_prefix(1);
  constexpr auto quotes = std::to_array<std::array<std::string_view, 2>>(
      {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"`", "`"}, {"'", ""}});
  for (const auto& [opening, closing] : quotes) {
    if (field.size() < opening.size() + closing.size() || !field.starts_with(opening) ||
        !field.ends_with(closing))
      continue;
    field = field.substr(opening.size(), field.size() - opening.size() - closing.size());
    break;
  }
  if (column >= Column::value && is_nan(field)) return field;
  constexpr auto missing =
      std::to_array<std::string_view>({"na", "n/a", "nan", "null", "none", "-", "\u2013", "\u2014"});
  return field.size() <= 4 && among(missing, lower_case(field)) ? std::string_view() : trim_blanks(field);
}

std::optional<bool> yes_or_no(std::string_view field) {
  const std::string word = lower_case(field);
  if (word == "yes" || word == "true" || word == "1") return true;
  if (word == "no" || word == "false" || word == "0") return false;
  return std::nullopt;
}

void NumberStyle::observe(const ClaimRow& row) {
  const auto see = [&](std::string_view field) {
    const auto runs = lone_number(split_sign(field).rest);
    if (runs && ends_in_decimals(*runs))
      (runs->marks.back() == "," ? decimal_commas_ : decimal_points_) = true;
  };
  for (const Column column : quantity_columns) see(row.fields[column]);
  for (const auto& [name, field] : row.others) {
    if (name != "from" && name != "witness") see(field.text);
  }
}

std::string NumberStyle::plain_quantity(std::string field, bool whole) const {
  const auto runs = lone_number(field);
  if (!runs) return field;
  if (ends_in_decimals(*runs)) return joined(*runs, true);
  if (!reads_two_ways(*runs))
    return groups_thousands(*runs, runs->marks.size()) ? joined(*runs, false) : field;
  const bool comma = runs->marks[0] == ",";
  // 1.234 is a decimal unless the file has decimal commas; 1,234 is one only if the file has no decimal
  // points and some other value with a decimal comma.
  const bool decimal = comma ? decimal_commas_ && !decimal_points_ : !expects_decimal_commas();
  const bool only_thousands = whole && !ends_in_zeros(*runs);
  if (decimal && !(comma && only_thousands)) return joined(*runs, true);
  const bool shown_as_decimal = comma ? decimal_commas_ : decimal_points_;
  if (!shown_as_decimal && (only_thousands || (comma && decimal_points_))) return joined(*runs, false);
  throw InputError(fmt::format("{} is ambiguous; write {} or {}e0", in_quotes(field), joined(*runs, false),
                               joined(*runs, true)));
}

std::string NumberStyle::plain(std::string field, Column column, bool is_whole) const {
  // The bound of an inequality is written as the file's other numbers are, but need not be whole.
  if (const SignedText parts = split_sign(field); parts.sign != Sign::equal && lone_number(parts.rest)) {
    return field.substr(0, static_cast<std::size_t>(parts.rest.data() - field.data())) +
           plain(std::string(parts.rest), column, false);
  }
  if (is_nan(field))
    throw InputError(in_quotes(field) + " is not a number; give the value, or leave the field empty");
  if (is_hash_word(field)) {
    throw InputError(fmt::format(
        "{} looks like a spreadsheet's error value; enter it again as text, or start a comment with '# '",
        in_quotes(field)));
  }
  constexpr std::string_view unbreakable_space = "\u00a0";
  while (column == Column::n_class && field.find(unbreakable_space) != std::string::npos)
    field.replace(field.find(unbreakable_space), unbreakable_space.size(), " ");
  const bool is_count = among(count_columns, column);
  if (!is_count && !among(quantity_columns, column)) return field;
  if (is_date(field)) {
    throw InputError(
        fmt::format("{} looks like a date, which a spreadsheet makes of a fraction; format the column as "
                    "text, and enter it again",
                    in_quotes(field)));
  }
  if (is_count) return plain_count(std::move(field), column);
  const bool whole = column >= Column::numerator || (is_whole && column != Column::d);
  return plain_quantity(std::move(field), whole);
}

}  // namespace safesquares::claims
