// The columns of a claims file, and one row of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace safesquares::claims {

enum class Column : std::uint8_t {
  quantity,
  piece,
  k,
  n,
  p,
  d,
  model,
  order,
  n_class,
  cell,
  ring,
  shape,
  without,
  value,
  exact,
  decimal,
  numerator,
  denominator,
};

inline constexpr auto column_names = std::to_array<std::string_view>({
    "quantity",
    "piece",
    "k",
    "n",
    "p",
    "d",
    "model",
    "order",
    "n_class",
    "cell",
    "ring",
    "shape",
    "without",
    "value",
    "exact",
    "decimal",
    "numerator",
    "denominator",
});

/// Those that state a question, which options state under the same names.
inline constexpr std::array question_columns{Column::piece, Column::k,       Column::shape, Column::n,
                                             Column::p,     Column::d,       Column::cell,  Column::ring,
                                             Column::order, Column::n_class, Column::model, Column::without};

/// Those that hold a claim; `numerator` speaks for `denominator` too.
inline constexpr std::array claim_columns{Column::value, Column::exact, Column::numerator, Column::decimal};

template <typename T>
struct ByColumn {
  T& operator[](Column column) { return values[static_cast<std::size_t>(column)]; }
  const T& operator[](Column column) const { return values[static_cast<std::size_t>(column)]; }

  std::array<T, column_names.size()> values = {};
};

inline std::string_view name_of(Column column) { return column_names[static_cast<std::size_t>(column)]; }

/// Where a row stands in its file. Both count from 1, and a column that the file lacks is 0.
struct Place {
  std::size_t line = 0;
  ByColumn<std::uint32_t> columns;
};

struct ClaimRow {
  Place place;
  ByColumn<std::string> fields;
  /// Those of the other columns that the caller asked to keep.
  std::map<std::string, std::string, std::less<>> kept;
};

}  // namespace safesquares::claims
