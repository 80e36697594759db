// Turns a row of one of the program's tables back into the request that gives it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "app/queries/command.hpp"
#include "questions/sheets/columns.hpp"

namespace safesquares::claims {

struct RowRequest {
  /// Without `--columns`.
  Request request;
  /// Where a question has many rows: the column that tells them apart, and this row's field in it.
  std::string key_column = {};
  std::string key = {};
  /// The columns that are no part of the question, with what the row claims in each.
  std::vector<std::pair<std::string, std::string>> results = {};
};

/// With `beside_value`, the row's question is obeyed by another claim, so the command may need only a part.
RowRequest request_of(const Command& command, const ClaimRow& row, bool beside_value, const Context& context);

}  // namespace safesquares::claims
