// From a file's bytes to text.
#pragma once

#include <string>
#include <string_view>

namespace safesquares::claims {

/// Reads UTF-8, UTF-16, UTF-32 or Windows-1252. The result is valid UTF-8 with no byte-order mark, and its
/// lines end in \n. Throws `InputError`, with the likely kind of file, for what is not text.
std::string decode_text(std::string_view bytes);

}  // namespace safesquares::claims
