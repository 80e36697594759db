// Every option of `search`, with each goal and each other option, is obeyed or refused.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/queries/command.hpp"
#include "placements/search/bounds.hpp"
#include "placements/search/search_plan.hpp"
#include "placements/support.hpp"
#include "support/refusal.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

/// Values that differ from those of `search GOAL queen n=3`. A new option needs an entry.
const std::map<std::string_view, std::vector<std::string>> option_samples{{"n", {"2x4"}},
                                                                          {"k", {"3"}},
                                                                          {"p", {"2", "any"}},
                                                                          {"d", {"2/3"}},
                                                                          {"most", {""}},
                                                                          {"list", {"placements", "classes"}},
                                                                          {"time-limit", {"600"}},
                                                                          {"placement", {"independent"}},
                                                                          {"own-cell", {"ignored"}},
                                                                          {"torus", {""}},
                                                                          {"wrap", {"1"}},
                                                                          {"without", {"a1"}},
                                                                          {"where", {"x<=y"}},
                                                                          {"army", {"rook=1,knight=1"}},
                                                                          {"blocking", {""}}};

using Settings = std::map<std::string, std::string>;

/// Empty if the request is refused as having no meaning.
std::optional<Table> searched_with(const std::string& goal, const Settings& settings) {
  Request request("search");
  request.add_word(goal).set("n", "3");
  if (!settings.contains("army")) request.add_word("queen");
  // The cube of side 2 keeps the twin quick.
  if (settings.contains("k")) request.set("n", "2");
  for (const auto& [option, value] : settings) request.set(option, value);
  try {
    return tabulate(request);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string fields_of(const Table& table, std::initializer_list<std::string_view> columns) {
  std::string text;
  for (const std::string_view column : columns) {
    if (std::ranges::count(table.columns(), column) > 0) text += table.at(0, column).str() + ",";
  }
  return text;
}

/// Every choice of up to three options.
std::vector<Settings> all_settings() {
  std::vector<Settings> all{{}};
  for (const Option& option : find_command("search").options) {
    for (const Settings& earlier : std::vector(all)) {
      for (const std::string& value : option_samples.at(option.name)) {
        if (earlier.size() < 3) all.emplace_back(earlier).emplace(option.name, value);
      }
    }
  }
  return all;
}

void expect_shown_in_row(const Settings& settings, const Table& table) {
  const std::string model = table.at(0, "model").str();
  EXPECT_EQ(model.find("torus") != std::string::npos, settings.contains("torus"));
  EXPECT_EQ(model.find("blocking") != std::string::npos, settings.contains("blocking"));
  EXPECT_EQ(model.find("own-cell-ignored") != std::string::npos, settings.contains("own-cell"));
  EXPECT_EQ(table.at(0, "piece").str() != "line-queen", settings.contains("army"));
  EXPECT_EQ(model.find("wrap:1") != std::string::npos,
            settings.contains("wrap") && !settings.contains("torus"));
  EXPECT_EQ(fields_of(table, {"without"}).empty(), !settings.contains("without"));
  EXPECT_EQ(fields_of(table, {"where"}).empty(), !settings.contains("where"));
  EXPECT_FALSE(settings.contains("placement"));
  for (const char* option : {"n", "k", "p"}) {
    if (settings.contains(option)) {
      EXPECT_EQ(table.at(0, option).str(), settings.at(option));
    }
  }
  if (settings.contains("list")) {
    EXPECT_EQ(std::to_string(table.rows().size()), table.at(0, settings.at("list")).str());
  }
}

/// The options that choose p have the same answer as that p, so the row alone shows whether they were obeyed.
void expect_p_obeyed(const std::string& goal, Settings settings, const Table& table) {
  const std::string p = table.at(0, "p").str();
  if (settings.contains("d")) {
    const int usual = settings.contains("k") ? 4 : 3;
    EXPECT_EQ(p, std::to_string(2 * usual / 3));
  }
  if (settings.erase("most") == 0) return;
  EXPECT_EQ(goal, "peaceful");
  EXPECT_NE(table.at(0, "placements").str(), "0");
  settings.erase("list");
  settings["p"] = p + "+1";
  EXPECT_EQ(searched_with(goal, settings).value().at(0, "placements").str(), "0");
}

TEST(SearchOptions, AreObeyedOrRefusedAndShowInTheLabels) {
  int answered = 0;
  for (const std::string goal : {"safest", "dominating", "peaceful"}) {
    std::map<std::string, std::string> values_by_labels;
    for (Settings settings : all_settings()) {
      SCOPED_TRACE(goal + " " + ::testing::PrintToString(settings));
      const std::optional<Table> table = searched_with(goal, settings);
      if (!table || table->rows().empty()) continue;
      ++answered;
      expect_shown_in_row(settings, *table);
      expect_p_obeyed(goal, settings, *table);
      const std::string values = fields_of(*table, {"safe", "placements", "classes", "proven"});
      const std::string labels = fields_of(*table, {"piece", "k", "n", "p", "model", "without", "where"});
      EXPECT_EQ(values_by_labels.try_emplace(labels, values).first->second, values) << labels;
      settings["method"] = "definition";
      EXPECT_EQ(fields_of(searched_with(goal, settings).value(), {"safe", "placements", "classes", "proven"}),
                values);
    }
  }
  EXPECT_GT(answered, 400);
}

TEST(SearchOptions, AListRefusesAMethodThatCannotList) {
  for (const std::string line :
       {"search peaceful king n=4 p=2 method=frontier", "search peaceful queen n=4 method=local-search",
        "search peaceful rook n=4 method=rook-numbers", "search safest queen n=4 method=linear-programming"})
    EXPECT_TRUE(refuses<InputError>([&] { rows_for(line + " list=placements"); }, "method")) << line;
  for (const std::string method : {"branch-and-bound", "linear-programming", "portable", "definition"})
    EXPECT_EQ(rows_for("search peaceful queen n=4 list=classes columns=witness method=" + method),
              "1 2;2 4;3 1;4 3");
}

TEST(SearchOptions, TheRelaxationIsRefusedWhereItHasNoProgramme) {
  EXPECT_TRUE(refuses<InputError>(
      [] { rows_for("search dominating knight n=40 columns=p method=linear-programming force="); },
      "does not apply"));
}

TEST(SearchOptions, ATimeLimitKeepsAForcedMethod) {
  // A search settles this at once, and the frontier cannot.
  EXPECT_EQ(rows_for("search peaceful knight n=24 most= columns=proven time-limit=600"), "yes");
  EXPECT_EQ(
      rows_for(
          "search peaceful knight n=24 most= columns=proven time-limit=0.05 method=frontier max-memory=1e15"),
      "no");
}

TEST(SearchBounds, AreThereHoweverEarlyASearchIsStopped) {
  // The fewest kings are ceil(n/3)^2, and the most are ceil(n/2)^2. Kings in a corner leave 40000 - 25 cells
  // safe.
  const std::map<std::string, int> optima{
      {"dominating king", 4489}, {"peaceful king most=", 10000}, {"safest king p=16", 39975}};
  for (const auto& [question, optimum] : optima) {
    const Table table =
        tabulate(typed("search " + question + " n=200 time-limit=0.001 columns=lower,upper,proven"));
    EXPECT_LE(table.at(0, "lower").rational().value(), optimum) << question;
    EXPECT_GE(table.at(0, "upper").rational().value(), optimum) << question;
  }
  const Table army =
      tabulate(typed("search safest army=queen=9,rook=9 n=32 time-limit=0.001 columns=lower,upper"));
  EXPECT_LE(army.at(0, "lower").rational().value(), army.at(0, "upper").rational().value());
  EXPECT_EQ(rows_for("search dominating king n=200 time-limit=600 columns=lower,upper,proven"),
            "4489,4489,yes");
}

TEST(SearchBounds, WithoutAGraphEncloseTheOptimum) {
  for (const char* name : {"queen", "rook", "bishop", "king", "knight", "nightrider", "hyper-bishop"}) {
    for (const Board& board : {Board::cube(1), Board::cube(3), Board::box({1, 5}), Board::box({3, 4}),
                               Board::box({3, 4}).as_torus(), Board::cube(2, 3)}) {
      for (const Model& model : {Model(), Model().with_own_cell(OwnCell::ignored)}) {
        const Piece piece = Piece::parse(name);
        std::vector<SearchOptions> tasks{{SearchGoal::safest, PieceCount::given, 1},
                                         {SearchGoal::safest, PieceCount::given, board.cell_count() / 3},
                                         {SearchGoal::dominating, PieceCount::optimum}};
        if (model == Model()) tasks.push_back({SearchGoal::peaceful, PieceCount::optimum});
        for (const SearchOptions& options : tasks) {
          SCOPED_TRACE(fmt::format("{} on {}, goal {}", name, board.str(), static_cast<int>(options.goal)));
          const auto optimum =
              search_placements(board, piece, options, model, using_method("definition")).lower;
          SearchOutcome bounds;
          add_plain_bounds({options.goal, {board, piece, options.p, model}, options.pieces}, bounds);
          ASSERT_EQ(bounds.upper.has_value(), optimum.has_value());
          if (!optimum) continue;
          EXPECT_LE(bounds.lower.value(), *optimum);
          EXPECT_GE(*bounds.upper, *optimum);
        }
      }
    }
  }
}

}  // namespace
}  // namespace safesquares::testing
