#include "queries/record.hpp"

#include <algorithm>

#include "numbers/integers.hpp"

namespace safesquares {

Record& Record::set(std::string_view column, Field field) & {
  constexpr std::size_t usual_fields = 10;
  for (auto& [name, held] : fields_) {
    if (name != column) continue;
    held = std::move(field);
    return *this;
  }
  fields_.reserve(usual_fields);
  fields_.emplace_back(column, std::move(field));
  return *this;
}

const Field& Record::operator[](std::string_view column) const {
  static const Field nothing;
  for (const auto& [name, field] : fields_)
    if (name == column) return field;
  return nothing;
}

Row Record::pick(std::span<const std::string> columns) && {
  Row row(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i] == "numerator") row[i] = (*this)["exact"].numerator();
    if (columns[i] == "denominator") row[i] = (*this)["exact"].denominator();
  }
  for (auto& [name, field] : fields_) {
    const auto place = std::find(columns.begin(), columns.end(), name);
    if (place != columns.end()) row[static_cast<std::size_t>(place - columns.begin())] = std::move(field);
  }
  return row;
}

Field coordinates_field(std::span<const Integer> coordinates) {
  std::string text;
  for (const Integer& coordinate : coordinates) {
    if (!text.empty()) text += ' ';
    text += to_text(coordinate);
  }
  return Field::text(text);
}

}  // namespace safesquares
