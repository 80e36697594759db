#include "claims/claim.hpp"

#include <utility>

#include "claims/sheet.hpp"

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

std::optional<Claim> read_claim(const ClaimRow& row, Problems& problems, const Context& context) {
  std::optional<Subject> subject = read_subject(row, problems, context);
  bool good = subject.has_value();
  std::vector<ClaimedValue> values;
  std::string shown;
  for (const Column column : claim_columns) {
    const auto read = [&] {
      const std::string text = claimed_text(row, column);
      if (text.empty()) return;
      values.push_back(ClaimedValue::parse(text, column));
      shown += (shown.empty() ? ": " : " and ") + abridged(text);
    };
    good = problems.attempt(row.place, [&] { in_column(column, read); }) && good;
  }
  const auto require_value = [&] {
    Column blamed = Column::value;
    for (const Column column : {Column::decimal, Column::exact, Column::value}) {
      if (row.place.columns[column] != 0) blamed = column;
    }
    if (values.empty()) refuse(blamed, "the row claims no value; give one, or start the row with #");
  };
  if (!good || !problems.attempt(row.place, require_value)) return std::nullopt;
  return Claim{row.place, describe(*subject, row) + shown, *std::move(subject), std::move(values), row.kept};
}

std::vector<Claim> read_claims(std::string_view bytes, Problems& problems, const Context& context,
                               std::span<const std::string_view> kept) {
  std::vector<Claim> claims;
  for (ClaimRow& row : read_rows(bytes, problems, context, kept)) {
    context.throw_if_stopped();
    if (auto claim = read_claim(row, problems, context)) claims.push_back(*std::move(claim));
    row = {};
  }
  return claims;
}

std::vector<Claim> read_claims(std::string_view bytes, std::string source, const Context& context,
                               std::span<const std::string_view> kept) {
  Problems problems(std::move(source));
  std::vector<Claim> claims = read_claims(bytes, problems, context, kept);
  problems.throw_if_any();
  return claims;
}

}  // namespace safesquares::claims
