#include "app/cli/question_stamp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/unicode.hpp"
#include "questions/sheets/csv.hpp"

namespace safesquares {
namespace {

/// Empty if the questions differ in it.
std::optional<int> common_dimension(const PreparedTable& table) {
  const Sweep& sweep = table.query().resumable.value().sweep;
  const int k = sweep[0].k;
  for (std::size_t job = 1; job < table.job_count(); ++job)
    if (sweep[job].k != k) return std::nullopt;
  return k;
}

}  // namespace

std::vector<std::size_t> label_places(const PreparedTable& table) {
  constexpr std::array<std::string_view, 8> names{"piece", "k", "d", "n", "p", "model", "shape", "without"};
  std::vector<std::size_t> places;
  if (!table.query().resumable || table.job_count() == 0) return places;
  const Record labels = labels_of(table.query().resumable->sweep[0]);
  for (std::size_t place = 0; place < table.columns().size(); ++place) {
    const std::string& column = table.columns()[place];
    if (std::ranges::count(names, column) > 0 && !labels[column].empty()) places.push_back(place);
  }
  return places;
}

bool rows_show_question(const PreparedTable& table) {
  // The rows with a witness, those of searches and puzzles, show no goal, --most or --repeat.
  return table.arguments().picked_columns().empty() && !table.arguments().has("cell") &&
         std::ranges::count(table.columns(), "witness") == 0;
}

std::string question_stamp(const Request& request, const PreparedTable& table) {
  constexpr std::array<std::string_view, 6> controls{"columns",    "threads", "method",
                                                     "max-memory", "force",   "time-limit"};
  const std::vector<std::size_t> places = label_places(table);
  std::string stamp = request.command();
  for (const std::string& word : request.words()) stamp += ' ' + word;
  const auto is_shown = [&](std::string_view name) {
    return std::ranges::any_of(places, [&](std::size_t place) { return table.columns()[place] == name; });
  };
  for (const auto& [name, text] : request.options()) {
    if (std::ranges::count(controls, name) > 0) continue;
    std::string kept = is_shown(name) ? "..." : text;
    // -n 5x5x5 sets k too, and the column n shows only 5.
    if (name == "n" && is_shown("n") && !is_shown("k")) {
      const std::optional<int> k = common_dimension(table);
      kept = k ? fmt::format("... (k = {})", *k) : text;
    }
    stamp += ' ' + spelled(name);
    if (!text.empty()) stamp += ' ' + kept;
  }
  return printable(claims::trim_blanks(stamp));
}

}  // namespace safesquares
