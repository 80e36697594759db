// Reads the tables of right answers in tests/reference.
#pragma once

#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace safesquares::testing {

using ReferenceRow = std::map<std::string, std::string>;

/// The rows of tests/reference/`name`, by column. Throws when there are none, so that no loop passes empty.
inline std::vector<ReferenceRow> reference_rows(const std::string& name) {
  std::ifstream file("tests/reference/" + name);
  std::string header;
  std::getline(file, header);
  const auto columns = split(trim(header), ',');
  std::vector<ReferenceRow> rows;
  for (std::string line; std::getline(file, line);) {
    const auto fields = split(trim(line), ',');
    ReferenceRow& row = rows.emplace_back();
    for (std::size_t index = 0; index < columns.size(); ++index)
      row[std::string(columns[index])] = fields.at(index);
  }
  if (rows.empty()) throw std::runtime_error("no rows in tests/reference/" + name);
  return rows;
}

}  // namespace safesquares::testing
