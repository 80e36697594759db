#include "claims/subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "board/checks.hpp"
#include "claims/header.hpp"
#include "core/text.hpp"
#include "numbers/integers.hpp"

namespace safesquares::claims {
namespace {

constexpr auto quantity_names = std::to_array<std::string_view>({
    "mean",
    "mean-count",
    "mean-covered",
    "mean-covered-count",
    "cell-safe",
    "variance",
    "variance-count",
    "limit",
    "attackers",
    "attackers-min",
    "attackers-max",
    "attackers-centre",
    "attackers-corner",
});

constexpr std::int64_t highest_order = 1'000'000;

Quantity read_quantity(std::string_view text) {
  std::string name = canonical_word(text, '-');
  if (name == "attackers-center") name = "attackers-centre";
  const auto* found = std::find(quantity_names.begin(), quantity_names.end(), name);
  if (found != quantity_names.end()) return static_cast<Quantity>(found - quantity_names.begin());
  const std::string hint = did_you_mean(name, quantity_names);
  throw InputError(fmt::format("unknown quantity {}{}", in_quotes(text),
                               hint.empty() ? "; 'safesquares check --help' lists them" : hint));
}

void read_model(std::string_view text, Subject& subject) {
  constexpr auto names =
      std::to_array<std::string_view>({"paper", "independent", "own-cell-ignored", "torus"});
  for (const std::string_view part : split(text, '+')) {
    const std::string name = canonical_word(part, '-');
    if (name == "independent") {
      subject.model = subject.model.with_placement(Placement::independent);
    } else if (name == "own-cell-ignored") {
      subject.model = subject.model.with_own_cell(OwnCell::ignored);
    } else if (name == "torus") {
      subject.torus = true;
    } else if (name != "paper") {
      const std::string hint = did_you_mean(name, names);
      throw InputError(fmt::format(
          "unknown model {}{}", in_quotes(part),
          hint.empty() ? "; use paper, or join independent, own-cell-ignored and torus by +" : hint));
    }
  }
}

/// Reads "3 3 5", "3,3,5" and "(3, 3, 5)".
std::vector<Expression> read_coordinates(std::string_view text) {
  auto parts = split_outside_brackets(text, ",");
  if (parts.size() == 1) parts = split_outside_brackets(text, " ");
  if (parts.size() == 1 && text.size() > 2 && (text.front() == '(' || text.front() == '[') &&
      (text.back() == ')' || text.back() == ']')) {
    const std::string_view inner = text.substr(1, text.size() - 2);
    parts = split_outside_brackets(inner, inner.find(',') == std::string_view::npos ? " " : ",");
  }
  std::erase(parts, "");
  checked_dimension(std::max<std::size_t>(parts.size(), 2));
  std::vector<Expression> coordinates;
  coordinates.reserve(parts.size());
  for (const std::string_view part : parts) coordinates.push_back(Expression::parse(part));
  return coordinates;
}

void read_field(Column column, const std::string& text, Subject& subject, const Context& context) {
  switch (column) {
    case Column::quantity:
      subject.quantity = read_quantity(text);
      break;
    case Column::piece:
      subject.piece = Piece::parse(text);
      break;
    case Column::k:
      for (const Integer& k : ValueList::parse(text).integers({}, context))
        subject.dimensions.push_back(checked_dimension(k));
      break;
    case Column::n:
      subject.sides = text;
      break;
    case Column::p:
      subject.counts = ValueList::parse(text);
      break;
    case Column::d:
      subject.density = Expression::parse(text).rational({}, context);
      if (*subject.density < 0)
        throw InputError(fmt::format("{} is negative; give a density of 0 or more", in_quotes(text)));
      break;
    case Column::model:
      read_model(text, subject);
      break;
    case Column::order: {
      const Integer order = Expression::parse(text).integer({}, context);
      if (order < 0)
        throw InputError(fmt::format("{} is negative; give an order of 0 or more", in_quotes(text)));
      if (order > highest_order)
        throw TooLargeError(fmt::format("the order {} is out of reach", in_quotes(text)));
      subject.order = order.convert_to<int>();
      break;
    }
    case Column::n_class:
      subject.n_class = ResidueClass::parse(lower_case(text));
      break;
    case Column::cell:
    case Column::ring:
      subject.coordinates = read_coordinates(text);
      subject.by_ring = column == Column::ring;
      break;
    default:
      break;
  }
}

/// A column that the quantity does not use is refused, since ignoring it would judge another claim.
void check_columns_fit(const Subject& subject, const ClaimRow& row) {
  const auto given = [&](Column column) { return !row.fields[column].empty(); };
  const auto forbid = [&](Column column, bool present, std::string_view instead) {
    if (!present) return;
    refuse(column, fmt::format("{} has no meaning for the quantity {}; leave it empty, or ask for {}",
                               name_of(column), name_of(subject.quantity), instead));
  };
  if (!given(Column::piece)) refuse(Column::piece, "the piece is missing; name one, such as queen");
  if (subject.quantity == Quantity::limit) {
    for (const Column column : {Column::n, Column::p}) forbid(column, given(column), "mean");
  } else {
    if (!given(Column::n)) refuse(Column::n, "the side n is missing; give it, or make the quantity limit");
    forbid(Column::order, subject.order != 0, "limit");
    forbid(Column::n_class, subject.n_class != ResidueClass(), "limit");
  }
  if (subject.quantity != Quantity::cell_safe && subject.quantity != Quantity::attackers) {
    for (const Column column : {Column::cell, Column::ring})
      forbid(column, given(column), "cell-safe or attackers");
  } else if (given(Column::cell) == given(Column::ring)) {
    refuse(Column::cell,
           fmt::format("{} needs either a cell or a ring; give one, as 3 3 5", name_of(subject.quantity)));
  }
}

}  // namespace

std::string_view name_of(Quantity quantity) { return quantity_names[static_cast<std::size_t>(quantity)]; }

std::optional<Subject> read_subject(const ClaimRow& row, Problems& problems, const Context& context) {
  Subject subject;
  bool good = true;
  for (auto i = static_cast<std::size_t>(Column::quantity); i <= static_cast<std::size_t>(Column::ring);
       ++i) {
    const auto column = static_cast<Column>(i);
    if (row.fields[column].empty()) continue;
    const auto step = [&] {
      in_column(column, [&] { read_field(column, row.fields[column], subject, context); });
    };
    good = problems.attempt(row.place, step) && good;
  }
  if (!good || !problems.attempt(row.place, [&] { check_columns_fit(subject, row); })) return std::nullopt;
  return subject;
}

std::string describe(const Subject& subject, const ClaimRow& row) {
  std::string text = fmt::format("{} of {}", name_of(subject.quantity), subject.piece->name());
  const auto add = [&](Column column) {
    if (!row.fields[column].empty())
      text += fmt::format(", {}={}", name_of(column), abridged(row.fields[column]));
  };
  for (const Column column : {Column::k, Column::n, Column::p, Column::d, Column::cell, Column::ring})
    add(column);
  if (subject.order != 0) add(Column::order);
  if (subject.n_class != ResidueClass()) text += ", n=" + subject.n_class.str();
  if (subject.model != Model() || subject.torus) text += ", " + model_name(subject.model, subject.torus);
  return text;
}

std::string abridged(std::string_view field) {
  constexpr std::size_t longest = 100;
  std::size_t length = field.size() <= longest ? field.size() : longest / 2;
  while (length > 0 && length < field.size() && (static_cast<unsigned char>(field[length]) & 0xc0U) == 0x80U)
    --length;
  std::string text(field.substr(0, length));
  std::replace_if(
      text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return length < field.size() ? text + "..." : text;
}

}  // namespace safesquares::claims
