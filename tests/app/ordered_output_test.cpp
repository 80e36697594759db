// Jobs on any thread pass their results on in order.
#include "app/queries/ordered_output.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "safesquares/report.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

/// Four jobs, which a test finishes in any order.
class OrderedOutputTest : public ::testing::Test {
 protected:
  OrderedOutputTest() { table.begin(columns); }

  void finish(std::size_t index, const std::function<void(Output&)>& more = {}) {
    output.run(index, [&] {
      return Job{{}, "", [&](const Context& /*context*/, Output& out) {
                   if (more) more(out);
                   out.add(Record().set("job", Field::integer(index)));
                 }};
    });
  }

  std::vector<std::string> columns{"job"};
  std::vector<Cost> costs = std::vector<Cost>(4);
  Table table;
  OrderedOutput output{{table, columns, {}, {}}, costs, Context()};
};

TEST_F(OrderedOutputTest, WritesEachRowAsSoonAsThoseBeforeItAreWritten) {
  finish(1);
  finish(3);
  EXPECT_EQ(rows_text(table), "");
  finish(0);
  EXPECT_EQ(rows_text(table), "0;1");
  finish(2);
  EXPECT_EQ(rows_text(table), "0;1;2;3");
}

TEST_F(OrderedOutputTest, TheEarliestErrorWins) {
  finish(3);
  finish(2, [](Output&) { throw TooLargeError("later"); });
  finish(1, [](Output&) { throw InputError("earlier"); });
  finish(0);
  EXPECT_THROW(output.rethrow_error(), InputError);
  EXPECT_EQ(rows_text(table), "0");
}

TEST_F(OrderedOutputTest, RowsBehindAnInterruptedJobAreKept) {
  finish(0);
  finish(2);
  finish(1, [](Output&) { throw Interrupted(); });
  output.write_waiting_rows();
  EXPECT_EQ(rows_text(table), "0;2");
}

TEST_F(OrderedOutputTest, ABfileRefusesNoRowBehindAnInterruptedJob) {
  std::ostringstream text;
  const auto bfile = make_writer(Format::bfile, text);
  columns = {"n", "a"};
  bfile->begin(columns);
  OrderedOutput terms({*bfile, columns, {}, {}}, costs, Context());
  for (const std::size_t n : {0, 2, 3}) {
    terms.run(n, [&] {
      return Job{{}, "", [&](const Context& /*context*/, Output& out) {
                   out.add(Record().set("n", Field::integer(n)).set("a", Field::integer(7)));
                 }};
    });
  }
  terms.write_waiting_rows();
  bfile->interrupt();
  EXPECT_EQ(text.str(), "0 7\n# 2 7\n# 3 7\n");
}

TEST_F(OrderedOutputTest, StepsRunInTheOrderOfTheJobs) {
  std::string steps;
  for (const std::size_t index : {2, 0, 3, 1})
    finish(index,
           [&](Output& out) { out.in_order([&steps, index](Output&) { steps += std::to_string(index); }); });
  EXPECT_EQ(steps, "0123");
}

TEST_F(OrderedOutputTest, ANoteComesOnceAndTheWorstOutcomeCounts) {
  std::size_t index = 0;
  for (const Outcome outcome : {Outcome::undecided, Outcome::failed, Outcome::done}) {
    finish(index++, [&](Output& out) {
      out.note("again");
      out.report(outcome);
    });
  }
  EXPECT_EQ(table.notes(), std::vector<std::string>{"again"});
  EXPECT_EQ(output.outcome(), Outcome::failed);
}

}  // namespace
}  // namespace safesquares::testing
