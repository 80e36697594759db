#include "placements/search/symmetric_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "base/parallel.hpp"
#include "placements/search/random_group.hpp"

namespace safesquares {
namespace {

constexpr std::size_t groups_kept = 12;
/// Attempts run side by side in batches of a size that does not depend on the threads.
constexpr std::size_t attempts_in_batch = 8;
constexpr double ticks_worth_threads = 5e7;

}  // namespace

SymmetricSearch::SymmetricSearch(SearchGoal goal, const AttackGraph& graph, const Problem& problem)
    : dominating_(goal == SearchGoal::dominating),
      graph_(&graph),
      grid_(problem.board),
      moves_(problem.moves) {}

bool SymmetricSearch::is_better(const Vertices& left, const Vertices& right) const {
  if (left.empty() || right.empty()) return !left.empty();
  return dominating_ ? left.size() < right.size() : left.size() > right.size();
}

std::vector<SymmetricSearch::Attempt> SymmetricSearch::plan_attempts(double ticks) {
  std::vector<Attempt> attempts{{0, ticks / 6}};
  for (const Attempt& earlier : best_groups_)
    attempts.push_back({earlier.group, ticks / 3 / static_cast<double>(best_groups_.size())});
  // Longer searches try more groups, and each for a little longer.
  const double shortest = 4e5 + 2000 * static_cast<double>(graph_->size());
  const double count = std::floor(std::pow(ticks / 2 / shortest, 0.75));
  for (auto left = static_cast<std::size_t>(count); left > 0; --left)
    attempts.push_back({++groups_tried_, ticks / 2 / count});
  return attempts;
}

void SymmetricSearch::make(Attempt& attempt, const Vertices& best, std::size_t enough,
                           const Context& context) const {
  std::vector<std::size_t> leaders(graph_->size());
  Vertices start;
  double spent = 0;
  if (attempt.group == 0) {
    std::iota(leaders.begin(), leaders.end(), 0);
    for (const std::size_t vertex : best) start.push_back(static_cast<std::size_t>(graph_->cells[vertex]));
  } else {
    RandomStream random(attempt.group);
    leaders = random_group_orbits(grid_, moves_, random, spent);
  }
  const auto orbits = orbit_graph(*graph_, leaders);
  if (!orbits) return;
  RandomStream random(attempt.group, static_cast<std::uint64_t>(attempt.ticks));
  const LocalEffort effort{std::max(attempt.ticks - spent, attempt.ticks / 2), enough};
  for (const std::size_t orbit :
       (dominating_ ? search_orbit_cover : search_peaceful_orbits)(*orbits, start, effort, random, context)) {
    attempt.found.insert(attempt.found.end(), orbits->members[orbit].begin(), orbits->members[orbit].end());
  }
}

void SymmetricSearch::improve(Vertices& best, LocalEffort effort, const Context& context) {
  std::vector<Attempt> attempts = plan_attempts(effort.ticks);
  best_groups_.clear();
  const Context workers = effort.ticks < ticks_worth_threads ? context.with_threads(1) : context;
  const auto is_enough = [&] {
    return dominating_ ? best.size() <= effort.enough : best.size() >= effort.enough;
  };
  for (std::span<Attempt> rest = attempts; !rest.empty() && !is_enough();) {
    const std::span<Attempt> batch = rest.first(std::min(rest.size(), attempts_in_batch));
    rest = rest.subspan(batch.size());
    try {
      parallel_for(workers, batch.size(),
                   [&](std::size_t index) { make(batch[index], best, effort.enough, context); });
    } catch (const Interrupted&) {
      // What the batch had found is kept below, before the stop is passed on.
      rest = {};
    }
    for (Attempt& attempt : batch) {
      if (is_better(attempt.found, best)) best = attempt.found;
      if (attempt.group != 0) best_groups_.push_back(std::move(attempt));
    }
    std::ranges::stable_sort(best_groups_, [&](const Attempt& left, const Attempt& right) {
      return is_better(left.found, right.found);
    });
    best_groups_.resize(std::min(best_groups_.size(), groups_kept));
    context.throw_if_stopped();
  }
}

}  // namespace safesquares
