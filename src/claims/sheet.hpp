// Finds the rows of claims in a file, however it was saved.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "claims/columns.hpp"
#include "claims/problems.hpp"
#include "safesquares/context.hpp"

namespace safesquares::claims {

/// The rows that could be read, with their numbers in the expression language; `problems` gets the others.
/// `kept` names further columns to keep, in lower case.
std::vector<ClaimRow> read_rows(std::string_view bytes, Problems& problems, const Context& context,
                                std::span<const std::string_view> kept = {});

}  // namespace safesquares::claims
