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
  return shared_ ? (*shared_)[column] : nothing;
}

Row Record::pick(std::span<const std::string> columns) && {
  Row row(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string_view column = columns[i];
    if (column == "numerator") row[i] = (*this)["exact"].numerator();
    if (column == "denominator") row[i] = (*this)["exact"].denominator();
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string_view column = columns[i];
    const auto own = std::ranges::find(fields_, column, [](const auto& field) { return field.first; });
    if (own != fields_.end()) {
      row[i] = std::move(own->second);
    } else if (shared_ && row[i].empty()) {
      row[i] = (*shared_)[column];
    }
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
