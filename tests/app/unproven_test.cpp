// An unproven value is never shown as if it were proven.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "app/queries/ordered_output.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

/// A proven row for n = 7, and for n = 8 one whose count is only a bound.
Table table_with(const std::vector<std::string>& columns) {
  Table table;
  table.begin(columns);
  const std::vector<Cost> costs(1);
  OrderedOutput output({table, columns, nullptr, nullptr}, costs, {});
  const auto add_rows = [](const Context&, Output& rows) {
    for (const int n : {7, 8}) {
      Record record;
      record.set("n", Field::integer(n)).set("placements", Field::integer(5)).set("lower", Field::integer(5));
      record.set("proven", Field::text("yes"));
      if (n == 8) record.unproven({"placements"});
      rows.add(record);
    }
  };
  output.run(0, [&] { return Job{{}, "", add_rows}; });
  return table;
}

TEST(Unproven, ARowIsLeftOutAndNamedUnlessItSaysSo) {
  const Table table = table_with({"n", "placements"});
  EXPECT_EQ(rows_text(table), "7,5");
  EXPECT_NE(table.notes().at(0).find("n = 8"), std::string::npos);
  EXPECT_EQ(rows_text(table_with({"n", "placements", "proven"})), "7,5,yes;8,5,no");
  EXPECT_EQ(rows_text(table_with({"n", "lower"})), "7,5;8,5");
}

}  // namespace
}  // namespace safesquares::testing
