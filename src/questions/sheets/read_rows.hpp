// Finds the rows of claims in a file of CSV, JSON or a b-file, however it was saved.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "safesquares/context.hpp"
#include "sheets/columns.hpp"
#include "sheets/problems.hpp"

namespace safesquares::claims {

/// As UTF-8 with no byte-order mark, and with \n for each line end. Throws `InputError` for what is not text.
std::string plain_text(std::string_view bytes);

/// The rows that could be read, with their numbers in the expression language; `problems` gets the others.
/// `kept` names further columns to keep, in lower case; a file that has one needs no column with a claim.
/// `preset` gives every row its fields for some columns; a file that also has such a column is refused.
std::vector<ClaimRow> read_rows(std::string_view bytes, Problems& problems, const Context& context,
                                std::span<const std::string_view> kept = {},
                                const ByColumn<std::string>& preset = {});

}  // namespace safesquares::claims
