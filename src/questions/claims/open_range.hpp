// A range of sides without an end, as 4.. or 3..:2.
#pragma once

#include <optional>
#include <string_view>

#include "safesquares/context.hpp"
#include "safesquares/limit.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::claims {

struct OpenRange {
  Integer first;
  Integer step = 1;
  /// As it was given; `first` and `step` already keep to it.
  ResidueClass n_class = {};
};

/// Nothing for any other list of sides. Throws `InputError` for a malformed one.
std::optional<OpenRange> read_open_range(std::string_view sides, const ResidueClass& n_class,
                                         const Context& context);

}  // namespace safesquares::claims
