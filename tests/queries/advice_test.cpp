#include <fmt/format.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "queries/prepared_table.hpp"
#include "queries/typed_request.hpp"
#include "safesquares/mean.hpp"

namespace safesquares::testing {
namespace {

const Context small_machine = Context().with_max_memory(std::uint64_t{1} << 30).with_threads(1);

/// Empty if the request is admitted.
std::optional<Refusal> refusal_for(const Request& request) {
  try {
    const PreparedTable table(request, small_machine);
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return refusal;
  }
}

std::string advice_for(const char* line) {
  const std::string message = refusal_for(typed(line)).value().what();
  return message.substr(std::min(message.size(), message.find("; try ")));
}

/// What a user would type next, having read the advice.
Request following(const WayOut& way, const Request& refused) {
  Request request(way.command.empty() ? refused.command() : way.command);
  for (const std::string& word : refused.words()) request.add_word(word);
  for (const auto& [option, value] : refused.options()) {
    if (option != way.option && (way.command.empty() || (option != "decimal-only" && option != "digits")))
      request.set(option, value);
  }
  if (way.value) request.set(way.option, *way.value);
  return request;
}

TEST(Advice, EveryWayOutIsAdmitted) {
  int ways = 0;
  for (const std::string command : {"mean", "mean decimal-only=", "mean by=cell", "variance",
                                    "census by=cell", "distribution", "simulate", "search safest"}) {
    for (const std::string piece : {"queen", "hyper-bishop k=4"}) {
      const Request request = typed(fmt::format("{} {} n=1e9", command, piece));
      const std::optional<Refusal> refusal = refusal_for(request);
      if (!refusal) continue;
      EXPECT_FALSE(refusal->ways().empty()) << refusal->what();
      for (const WayOut& way : refusal->ways()) {
        EXPECT_FALSE(refusal_for(following(way, request))) << refusal->what();
        ++ways;
      }
    }
  }
  EXPECT_GT(ways, 15);
}

TEST(Advice, OffersWhatHelpsAndNothingElse) {
  const auto offers = [](const char* line, const char* words) {
    return advice_for(line).find(words) != std::string::npos;
  };
  EXPECT_TRUE(offers("mean queen n=1e9", "--decimal-only"));
  EXPECT_FALSE(offers("mean hyper-bishop k=4 n=1e9", "--decimal-only"));
  EXPECT_FALSE(offers("mean hyper-bishop k=4 n=1e9", "simulate"));
  EXPECT_FALSE(offers("mean hyper-bishop k=4 n=1e9", "--force"));
  EXPECT_TRUE(offers("distribution queen n=14", "simulate"));
  EXPECT_TRUE(offers("distribution queen n=14", "--force"));
  EXPECT_FALSE(offers("search safest queen n=40", "simulate"));
  EXPECT_TRUE(offers("limit hyper-bishop k=5 digits=5000", "without --digits"));
  EXPECT_TRUE(offers("limit hyper-bishop k=9", "-k 7"));
}

TEST(Advice, TheMathematicsNamesNoFlag) {
  try {
    mean(Board::cube(Integer("1000000000")), Piece::parse("queen"), 1'000'000'000, {}, small_machine);
    ADD_FAILURE() << "not refused";
  } catch (const TooLargeError& error) {
    EXPECT_EQ(std::string(error.what()).find("--"), std::string::npos) << error.what();
  }
}

}  // namespace
}  // namespace safesquares::testing
