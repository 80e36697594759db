// Reads claims from the bytes of a file. judge.hpp judges them:
//
//   for (const Claim& claim : read_claims(text, "paper.csv")) use(judge(claim).verdict);
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "claims/columns.hpp"
#include "claims/problems.hpp"
#include "claims/subject.hpp"
#include "expression/expression.hpp"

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
  Place place;
  /// As "mean of line-rook, n=3: 1/21".
  std::string description;
  Subject subject;
  /// One or more, which must all hold.
  std::vector<ClaimedValue> values;
  /// The fields of the further columns that were asked for.
  std::map<std::string, std::string, std::less<>> kept;
};

/// Empty if the row is bad; `problems` gets each cause.
std::optional<Claim> read_claim(const ClaimRow& row, Problems& problems, const Context& context);

/// The good rows; `problems` gets the others. `kept` names further columns to keep, in lower case.
std::vector<Claim> read_claims(std::string_view bytes, Problems& problems, const Context& context,
                               std::span<const std::string_view> kept = {});

/// Throws for any bad row. `source` names the text in messages.
std::vector<Claim> read_claims(std::string_view bytes, std::string source, const Context& context = {},
                               std::span<const std::string_view> kept = {});

}  // namespace safesquares::claims
