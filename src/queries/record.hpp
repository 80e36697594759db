// A row whose fields are known by name, before the columns are picked.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "safesquares/table.hpp"

namespace safesquares {

class Record {
 public:
  /// The name must outlive the record, as a literal does. Replaces an earlier field of that name.
  Record& set(std::string_view column, Field field) &;
  Record&& set(std::string_view column, Field field) && { return std::move(set(column, std::move(field))); }
  /// Empty if it was never set.
  const Field& operator[](std::string_view column) const;

  /// Moves these columns out. `numerator` and `denominator` come from `exact`.
  Row pick(std::span<const std::string> columns) &&;

 private:
  std::vector<std::pair<std::string_view, Field>> fields_;
};

/// A cell or a ring, as "3 3 5".
Field coordinates_field(std::span<const Integer> coordinates);

}  // namespace safesquares
