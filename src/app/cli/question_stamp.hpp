// What tells the rows of one question from those of another.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "app/queries/prepared_table.hpp"
#include "safesquares/request.hpp"

namespace safesquares {

/// The places of the columns that tell one job's rows from another's.
std::vector<std::size_t> label_places(const PreparedTable& table);

/// Whether the labels show all that can differ from row to row. One row that is computed again then confirms
/// the rest of the question, such as the digits.
bool rows_show_question(const PreparedTable& table);

/// The request without what cannot change a row, and without the lists whose values the rows show. So a table
/// may be resumed with more threads, or with a longer range.
std::string question_stamp(const Request& request, const PreparedTable& table);

}  // namespace safesquares
