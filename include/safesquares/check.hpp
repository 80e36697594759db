#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

enum class ClaimVerdict {
  skipped = -1,  ///< The row claims nothing.
  holds,         ///< Proven.
  undecided,     ///< Neither proven nor refuted.
  fails,         ///< Refuted.
};

/// "skipped", "holds", "undecided" or "fails".
std::string_view to_string(ClaimVerdict verdict);

/// One row of a claims file, recomputed.
struct CheckedClaim {
  /// Counted from 1.
  std::size_t line = 0;
  /// What was claimed, with long values cut short.
  std::string claim;
  ClaimVerdict verdict = ClaimVerdict::undecided;
  /// The true value; over a range, with the first case that fails; if undecided, with the digits that agree.
  std::string computed;
};

struct CheckOptions {
  /// An approximate claim may be off by this share of the true value; from 0 to below 1.
  Rational tolerance = 0;
  /// Values for columns that the file lacks, as {{"piece", "queen"}, {"p", "2"}}.
  std::map<std::string, std::string> set = {};
  /// By ICU's names. If empty, that of the byte-order mark, or else UTF-8.
  std::string encoding = {};
};

/// Judges the contents of a claims file, as `safesquares check` does. Before computing
/// anything, throws `InputError` or `TooLargeError` with one line of `what()` for each bad row.
std::vector<CheckedClaim> check(std::string_view contents, const Context& context = {});
std::vector<CheckedClaim> check_with(std::string_view contents, const CheckOptions& options,
                                     const Context& context = {});

/// The same for a file. Throws `IoError` if it cannot be read.
std::vector<CheckedClaim> check_file(const std::filesystem::path& path, const Context& context = {});
std::vector<CheckedClaim> check_file_with(const std::filesystem::path& path, const CheckOptions& options,
                                          const Context& context = {});

}  // namespace safesquares
