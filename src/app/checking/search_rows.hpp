// A row that `search` has written names no quantity, and holds several.
#pragma once

#include "app/checking/row_parts.hpp"

namespace safesquares::claims {

/// Moves the row's counts and bounds to the parts, and sets its quantity to its goal. An unproven row claims
/// only its bounds.
void split_search_row(ClaimRow& row, RowParts& parts);

}  // namespace safesquares::claims
