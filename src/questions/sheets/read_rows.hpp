// Finds the rows of claims in a file of CSV, JSON or a b-file, however it was saved.
#pragma once

#include <string>
#include <string_view>

#include "questions/sheets/row_builder.hpp"

namespace safesquares::claims {

/// As UTF-8 with no byte-order mark, and with \n for each line end. Throws `InputError` for what is not text.
std::string plain_text(std::string_view bytes, const std::string& encoding = {});

/// `errors` gets the rows that could not be read.
Sheet read_rows(std::string_view bytes, const ReadOptions& options, ErrorList& errors,
                const Context& context);

}  // namespace safesquares::claims
