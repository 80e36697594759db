// The suggestions that come with a refusal.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <thread>

#include "app/queries/prepared_table.hpp"
#include "safesquares/mean.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

const Context small_machine = Context().with_max_memory(std::uint64_t{1} << 30).with_threads(1);

/// Gives nothing if the request is accepted.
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
Request following(const Suggestion& suggestion, const Request& refused) {
  Request request(suggestion.command.empty() ? refused.command() : suggestion.command);
  for (const std::string& word : refused.words()) request.add_word(word);
  for (const auto& [option, value] : refused.options()) {
    if (option != suggestion.option &&
        (suggestion.command.empty() || (option != "decimal-only" && option != "digits")))
      request.set(option, value);
  }
  if (suggestion.value) request.set(suggestion.option, *suggestion.value);
  return request;
}

TEST(Advice, EverySuggestionIsAccepted) {
  int suggestions = 0;
  for (const std::string command : {"mean", "mean decimal-only=", "mean by=cell", "variance",
                                    "census by=cell", "distribution", "simulate", "search safest"}) {
    for (const std::string piece : {"queen", "hyper-bishop k=4"}) {
      const Request request = typed(fmt::format("{} {} n=1e9", command, piece));
      const std::optional<Refusal> refusal = refusal_for(request);
      if (!refusal) continue;
      EXPECT_FALSE(refusal->suggestions().empty()) << refusal->what();
      for (const Suggestion& suggestion : refusal->suggestions()) {
        EXPECT_FALSE(refusal_for(following(suggestion, request))) << refusal->what();
        ++suggestions;
      }
    }
  }
  EXPECT_GT(suggestions, 15);
}

TEST(Advice, OffersWhatHelpsAndNothingElse) {
  const auto offers = [](const char* line, const char* words) {
    return advice_for(line).find(words) != std::string::npos;
  };
  EXPECT_TRUE(offers("mean queen n=1e9", "--decimal-only"));
  EXPECT_TRUE(offers("mean hyper-bishop k=4 n=1e9", "--decimal-only"));
  EXPECT_FALSE(offers("mean hyper-bishop k=5 n=1e9", "--decimal-only"));
  EXPECT_FALSE(offers("mean hyper-bishop k=5 n=1e9", "simulate"));
  EXPECT_FALSE(offers("mean hyper-bishop k=5 n=1e9", "--force"));
  EXPECT_TRUE(offers("distribution queen n=14", "simulate"));
  for (const char* line : {"cover knight n=30", "cover knight n=30 of=variance", "value cover knight n=30"})
    EXPECT_TRUE(offers(line, "'simulate' with --of cover")) << line;
  EXPECT_TRUE(offers("distribution queen n=12", "--force"));
  // That would take centuries.
  EXPECT_FALSE(offers("distribution queen n=14", "--force"));
  EXPECT_FALSE(offers("search safest queen n=40", "simulate"));
  EXPECT_TRUE(offers("limit hyper-bishop k=5 digits=5000", "without --digits"));
  EXPECT_TRUE(offers("limit hyper-bishop k=9", "fewer dimensions, such as -k 7"));
  EXPECT_TRUE(offers("search safest queen n=40", "--time-limit"));
  // A count that is cut short is left empty.
  EXPECT_FALSE(offers("search peaceful queen n=40 p=any", "--time-limit"));
  EXPECT_TRUE(offers("search peaceful queen n=40", "--columns witness"));
}

TEST(Advice, SuggestsNoBoardThatPlainlyHasNothing) {
  // The twelve pentominoes need 60 cells.
  EXPECT_EQ(advice_for("tilings pentominoes n=3x4x5"), "; try --columns witness");
  // 5x5x5 and 7x7x7 are accepted, but only because they have an odd number of cells.
  EXPECT_EQ(advice_for("tilings domino n=30x30x30"),
            "; try --columns witness, or a smaller board, such as -n 4x4x4");
  // Every board that is small enough has fewer than 30 rows.
  EXPECT_EQ(advice_for("search peaceful queen n=40 p=30"), "; try --columns witness");
}

TEST(Advice, SuggestsNoSearchThatIsRefusedAfterAFirstLook) {
  // An optimum on 200 x 200 is accepted, as it is estimated only once its graph has been built.
  const Refusal refusal = refusal_for(typed("search dominating queen n=1000 columns=p")).value();
  const auto suggestion = std::ranges::find(refusal.suggestions(), "n", &Suggestion::option);
  ASSERT_NE(suggestion, refusal.suggestions().end());
  EXPECT_LE(std::stoi(suggestion->value.value()), 20);
}

TEST(Advice, DoesNotDependOnHowLongATrialTakes) {
  const Request request = typed("mean queen n=12");
  const TrialPlanner slow = [](const Request& changed, const Context& context) {
    if (changed.options().at("n") == "10") std::this_thread::sleep_for(std::chrono::milliseconds(250));
    context.throw_if_stopped();
    if (changed.options().at("n") == "12") throw TooLargeError("too large");
    return 1.0;
  };
  try {
    try {
      throw TooLargeError("too large");
    } catch (const TooLargeError&) {
      rethrow_for(request, slow, {});
    }
  } catch (const Refusal& refusal) {
    EXPECT_STREQ(refusal.what(), "too large; try a smaller board, such as -n 10");
  }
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
