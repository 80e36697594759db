#pragma once

#include <string>
#include <string_view>

#include "safesquares/check.hpp"

namespace safesquares::testing {

/// A letter for each claim: h if it holds, f if it fails, u if it is undecided.
inline std::string verdicts(std::string_view file, const Context& context = {},
                            const CheckOptions& options = {}) {
  std::string letters;
  for (const CheckedClaim& claim : check_with(file, options, context))
    letters += to_string(claim.verdict).front();
  return letters;
}

}  // namespace safesquares::testing
