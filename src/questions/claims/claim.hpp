// A claim: a quantity, the cases that it is about, and the values that are claimed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "language/expression.hpp"
#include "questions/catalogue.hpp"
#include "questions/claims/open_range.hpp"
#include "questions/sheets/columns.hpp"
#include "questions/sheets/errors.hpp"

namespace safesquares::claims {

struct ClaimedValue {
  /// Throws `InputError` for malformed or ambiguous text. Under `decimal`, a whole number is approximate too.
  static ClaimedValue parse(std::string_view text, Column column = Column::value);

  Column column;
  Expression expression;
  /// Set where the claim is only that these digits are right.
  std::optional<Literal> approximation;
  /// Dots follow the digits, so they were not rounded.
  bool cut_off = false;
};

struct Claim {
  /// Spread only while they are needed, as a row may have a million. Throws `ColumnError`.
  ParameterGrid cases(const Context& context) const { return {lists, quantity->needs, context}; }

  Place place;
  /// As "mean of line-rook, n=3: 1/21".
  std::string description;
  const Quantity* quantity = nullptr;
  /// With `open` or `every_density`, these hold only the first side or density.
  ParameterLists lists;
  std::optional<OpenRange> open;
  /// The value is a limit's formula in d.
  bool every_density = false;
  /// With it, the largest d that the claim is about, if it names one.
  std::optional<Rational> largest_density;
  /// They must all hold. A row that claims nothing has none.
  std::vector<ClaimedValue> values;
};

/// Empty for a bad row, each of whose causes `errors` gets. If the row has no value, its `formula` is the
/// claim.
std::optional<Claim> read_claim(ClaimRow row, ErrorList& errors, const Context& context);

/// From a value for each of some columns, by name. Throws `InputError` for a name that is no column.
ByColumn<std::string> preset_columns(const std::map<std::string, std::string>& values);

/// As "mean of line-queen, n=2..8, p=n".
std::string describe(std::string_view subject, std::string_view pieces, const ByColumn<std::string>& fields);

/// A field on one line, cut short if it is long.
std::string abridged(std::string_view field);

}  // namespace safesquares::claims
