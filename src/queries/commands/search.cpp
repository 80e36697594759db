#include <fmt/core.h>

#include <array>

#include "core/text.hpp"
#include "placements/drawing.hpp"
#include "placements/search_plan.hpp"
#include "queries/sweep.hpp"

namespace safesquares {
namespace {

/// In the order of `SearchGoal`.
constexpr std::array<std::string_view, 3> goal_names{"safest", "dominating", "peaceful"};

SearchGoal goal_of(const Arguments& arguments) {
  constexpr std::string_view usage =
      "write search safest, search dominating or search peaceful, and then the piece";
  if (arguments.words().empty()) throw InputError(fmt::format("search needs a goal; {}", usage));
  const std::string word = lower_case(arguments.words().front());
  const auto* found = std::ranges::find(goal_names, word);
  if (found != goal_names.end()) return static_cast<SearchGoal>(found - goal_names.begin());
  const std::string hint = did_you_mean(word, goal_names);
  throw InputError(fmt::format("{} is no goal of search{}", in_quotes(arguments.words().front()),
                               hint.empty() ? fmt::format("; {}", usage) : hint));
}

void report_search(const Question& question, const SearchResult& result, Output& output) {
  const auto number = [](const std::optional<Integer>& value) {
    return value ? Field::integer(*value) : Field();
  };
  std::string witness;
  for (const Cell& cell : result.witness)
    witness += (witness.empty() ? "" : ";") + coordinates_field(cell).str();
  output.add(question.labels()
                 .set("p", number(result.p))
                 .set("safe", number(result.safe))
                 .set("placements", Field::integer(result.placements))
                 .set("classes", Field::integer(result.classes))
                 .set("proven", Field::text(result.proven ? "yes" : "no"))
                 .set("witness", Field::text(witness)));
  if (!result.proven)
    output.note("an unproven row shows the best placement so far; its counts are lower bounds");
  if (result.witness.empty() || question.board->cell_count() > most_drawn_cells) return;
  // A context of its own, as the job's may have been stopped.
  output.draw(draw_placement({*question.board, question.piece, *result.p, question.model}, result.witness,
                             Context()));
}

Job search_job(SearchGoal goal, const Question& question, const Context& context) {
  const auto plan =
      plan_search(goal, *question.board, question.piece, question.p.value_or(0), question.model, context);
  return {plan.cost, "the search for " + question.str(), std::string(try_smaller_search(goal)),
          [=](const Context& running, Output& output) {
            try {
              report_search(question, plan.run(running), output);
            } catch (const SearchInterrupted& stopped) {
              report_search(question, stopped.best(), output);
              throw;
            }
          }};
}

Query prepare_search(const Arguments& arguments, const Context& context) {
  const SearchGoal goal = goal_of(arguments);
  const bool finds_p = goal == SearchGoal::dominating;
  if (finds_p) {
    for (const std::string_view name : {"p", "d"})
      arguments.refuse(name, "in search dominating, which finds the least p");
  }
  Query query = query_over(Sweep(arguments, finds_p ? SweepTo::board : SweepTo::count, 1),
                           [=](const Question& question) { return search_job(goal, question, context); });
  if (goal == SearchGoal::peaceful) {
    query.columns = {"piece", "k", "n", "p", "model", "placements", "classes", "proven", "witness"};
  }
  return query;
}

}  // namespace

Command search_command() {
  return {
      .name = "search",
      .positionals = "safest|dominating|peaceful PIECE",
      .summary = "the safest, dominating or peaceful placements",
      .description =
          "Finds the placements of p pieces that leave the most cells safe (safest), those of the fewest "
          "pieces "
          "that leave none (dominating), or those of p pieces in which none attacks another (peaceful). "
          "Counts "
          "them, also up to rotations and reflections, and shows one. Ctrl-C reports the best so far, marked "
          "as unproven.",
      .examples = {{"search safest queen -n 8", "8 queens can leave 11 cells safe"},
                   {"search dominating queen -n 4..8", "the fewest queens that cover each board"},
                   {"search peaceful queen -n 8", "the 92 solutions of the eight queens puzzle"}},
      .options = {option::n, option::k, option::p, option::d, option::placement, option::own_cell,
                  option::torus},
      .columns = {"piece", "k", "n", "p", "model", "safe", "placements", "classes", "proven", "witness"},
      .methods = {search_methods().begin(), search_methods().end()},
      .prepare = prepare_search,
  };
}

}  // namespace safesquares
