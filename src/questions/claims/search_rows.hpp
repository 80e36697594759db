// A row that `search` has written names no quantity, and holds several: each becomes a row of its own.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "sheets/columns.hpp"
#include "sheets/problems.hpp"

namespace safesquares::claims {

/// The columns that the reader must keep for this.
inline constexpr auto search_columns = std::to_array<std::string_view>(
    {"goal", "safe", "placements", "classes", "lower", "upper", "proven", "witness"});

/// Other rows stay as they are. An unproven row claims nothing, and a witness is not judged.
std::vector<ClaimRow> with_search_rows_split(std::vector<ClaimRow> rows, Problems& problems);

}  // namespace safesquares::claims
