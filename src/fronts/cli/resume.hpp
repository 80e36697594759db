// `--resume`: matches the rows of earlier runs to the jobs of a table.
#pragma once

#include <string>
#include <vector>

#include "queries/prepared_table.hpp"
#include "safesquares/request.hpp"

namespace safesquares {

/// The request without what cannot change a row, and without the lists whose values the rows show. So a table
/// may be resumed with more threads, or with a longer range.
std::string question_stamp(const Request& request, const PreparedTable& table);

/// Makes the table take its finished rows from OUTPUT.partial, and from the numbered files beside it that are
/// of this question. Returns the files that the whole table will make redundant. Changes no file. Throws
/// `InputError` if OUTPUT.partial is of another question.
std::vector<std::string> resume(PreparedTable& table, const std::string& output, const std::string& stamp);

}  // namespace safesquares
