// `--resume`: decides which rows of earlier runs a table may take.
#pragma once

#include "app/cli/command_line.hpp"
#include "app/cli/partial_file.hpp"
#include "app/queries/prepared_table.hpp"

namespace safesquares {

/// Looks at the files that earlier runs to the same output left, and changes none. Under `--resume` it makes
/// the table take its finished rows from them, and throws `InputError` if FILE.partial is of another
/// question.
PartialSetup read_earlier_runs(PreparedTable& table, const Invocation& invocation);

}  // namespace safesquares
