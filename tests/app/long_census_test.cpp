// A census with more rows than a job may hold back.
#include <gtest/gtest.h>

#include "app/queries/command.hpp"
#include "safesquares/census.hpp"
#include "safesquares/request.hpp"

namespace safesquares {
namespace {

TEST(LongCensus, RowsThatSkipTheRecordsKeepTheirOrderAndColumns) {
  const Request request =
      Request("census").add_word("bishop").set("n", "30001,5,24000").set("columns", "cells,n,attackers");
  std::vector<Row> expected;
  for (const int n : {30001, 5, 24000}) {
    for (const auto& [attackers, cells] : census(Board::cube(n), Piece::parse("bishop")))
      expected.push_back({Field::integer(cells), Field::integer(n), Field::integer(attackers)});
  }
  ASSERT_GT(expected.size(), 2 * max_waiting_rows);
  EXPECT_TRUE(tabulate(request).rows() == expected);
}

}  // namespace
}  // namespace safesquares
