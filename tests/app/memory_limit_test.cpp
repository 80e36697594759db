// A table that is kept counts against the limit on memory.
#include <gtest/gtest.h>

#include <sstream>

#include "safesquares/errors.hpp"
#include "safesquares/report.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

TEST(MemoryLimit, TooManyRowsToKeepAreRefusedBeforeTheWork) {
  const Request request = typed("census queen n=300 by=cell max-memory=15M");
  Table table;
  EXPECT_THROW(tabulate(request, table), TooLargeError);
  EXPECT_TRUE(table.columns().empty());
  EXPECT_THROW(plot(request, "unwritten.svg"), TooLargeError);
  std::ostringstream written;
  EXPECT_EQ(tabulate(request, *make_writer(Format::csv, written)), Outcome::done);
}

TEST(MemoryLimit, RowsTooLongToKeepEndTheTable) {
  Table table;
  EXPECT_THROW(tabulate(typed("mean rook n=3..500 p=1 digits=5000 max-memory=1M"), table), TooLargeError);
  EXPECT_TRUE(table.rows().size() > 50 && table.rows().size() < 200) << table.rows().size();
}

}  // namespace
}  // namespace safesquares::testing
