// Builds the linear programme of a search, solves its relaxation, and turns the prices into an exact bound.
#include "placements/search/relaxed_search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "board/symmetry.hpp"
#include "placements/random.hpp"

namespace safesquares {
namespace {

/// The limit on rows times variables also keeps the sums of `DualBound` below 2^(20 + 10 + 30).
constexpr std::size_t max_tableau_entries = std::size_t{1} << 20U;
constexpr double highest_price = 1024;
constexpr int max_symmetries = 4000;

/// A maximal clique through an edge, grown by the vertex that leaves the most others to choose from.
Vertices grow_clique(const AttackGraph& graph, std::size_t one, std::size_t other) {
  const SetLoops loops(graph.words);
  Vertices clique{one};
  Bits common(graph.row(one), graph.row(one) + graph.words);
  clear_bit(common.data(), one);
  for (std::size_t next = other;;) {
    clique.push_back(next);
    loops.intersect(common.data(), common.data(), graph.row(next));
    clear_bit(common.data(), next);
    std::pair<std::size_t, std::size_t> best;
    loops.each_member(common.data(), [&](std::size_t vertex) {
      best = std::max(best, {loops.count_common(common.data(), graph.row(vertex)), vertex});
    });
    if (best.first == 0) return clique;
    next = best.second;
  }
}

/// Cliques that hold every edge; it gives up when it has more than `most`.
std::vector<Vertices> cliques_over_edges(const AttackGraph& graph, std::size_t most) {
  std::vector<Vertices> cliques;
  AttackGraph unheld = graph;
  for (std::size_t one = 0; one < graph.size(); ++one) {
    for (std::size_t other = one + 1; other < graph.size() && cliques.size() <= most; ++other) {
      if (!has_bit(unheld.row(one), other)) continue;
      cliques.push_back(grow_clique(graph, one, other));
      for (const std::size_t from : cliques.back()) {
        for (const std::size_t to : cliques.back()) clear_bit(unheld.row(from), to);
      }
    }
  }
  return cliques;
}

constexpr double tolerance = 1e-7;
constexpr double smallest_pivot = 1e-6;
/// Costs differ by this much, so that ties do not make the method stall.
constexpr double perturbation = 1e-5;

}  // namespace

std::optional<CoveringLp> covering_lp(SearchGoal goal, const AttackGraph& graph, const Problem& problem) {
  const std::size_t max_rows = max_tableau_entries / graph.size();
  if (goal == SearchGoal::safest || graph.size() > max_rows || problem.group().max_order() > max_symmetries ||
      !problem.group().is_quick())
    return std::nullopt;
  CoveringLp lp;
  if (goal == SearchGoal::peaceful) {
    lp.sign = -1;
    lp.rows = cliques_over_edges(graph, max_rows);
    if (lp.rows.size() > max_rows) return std::nullopt;
  } else {
    for (std::size_t cell = 0; cell < graph.size(); ++cell)
      lp.rows.push_back(members_of({graph.column(cell), graph.words}));
  }
  lp.variables = graph.size();
  const Grid grid(problem.board);
  problem.group().for_each(
      [&](const Symmetry& symmetry) { lp.symmetries.push_back(graph.images_under(symmetry, grid)); });
  return lp;
}

void DualBound::compute(const CoveringLp& lp, const std::vector<Choice>& choices,
                        const std::vector<double>& prices) {
  objective = 0;
  reduced_costs.assign(choices.size(), lp.sign * one);
  for (std::size_t row = 0; row < prices.size(); ++row) {
    // The test also fails for a NaN.
    const bool is_priced = prices[row] > 0;
    if (!is_priced) continue;
    const std::int64_t price =
        lp.sign * static_cast<std::int64_t>(std::min(prices[row], highest_price) * one);
    objective += price;
    for (const std::size_t vertex : lp.rows[row]) reduced_costs[vertex] -= price;
  }
  for (std::size_t vertex = 0; vertex < choices.size(); ++vertex) {
    if (choices[vertex] == Choice::piece) objective += reduced_costs[vertex];
    if (choices[vertex] == Choice::open) objective += std::min<std::int64_t>(reduced_costs[vertex], 0);
  }
}

Tableau::Tableau(const CoveringLp& lp)
    : variables_(lp.variables),
      basic_(1),
      nonbasic_(1),
      stride_(variables_ + 1),
      entries_((lp.rows.size() + 1) * stride_) {
  // Each variable starts at its cheaper end, which makes the prices feasible.
  const bool flipped = lp.sign < 0;
  RandomStream random(1);
  for (std::size_t variable = 0; variable < variables_; ++variable) {
    nonbasic_.push_back({variable, flipped});
    line(0)[variable + 1] = 1 + perturbation * random.unit();
    if (flipped) line(0)[0] -= line(0)[variable + 1];
  }
  for (const Vertices& row : lp.rows) {
    double* entries = line(basic_.size());
    basic_.push_back({variables_ + basic_.size() - 1, false});
    entries[0] = flipped ? 1 - static_cast<double>(row.size()) : -1;
    for (const std::size_t variable : row) entries[variable + 1] = 1;
  }
}

bool Tableau::is_decided(Label label, const std::vector<Choice>& choices) const {
  return label.index < variables_ && choices[label.index] != Choice::open;
}

double Tableau::decided_value(Label label, const std::vector<Choice>& choices) {
  return (choices[label.index] == Choice::piece) != label.flipped ? 1 : 0;
}

void Tableau::restrict_from(const Tableau& parent, const std::vector<Choice>& choices,
                            const std::vector<bool>& row_is_met) {
  variables_ = parent.variables_;
  stride_ = parent.nonbasic_.size();
  nonbasic_ = parent.nonbasic_;
  basic_.clear();
  entries_.clear();
  for (std::size_t index = 0; index < parent.basic_.size(); ++index) {
    const Label label = parent.basic_[index];
    if (index > 0 && label.index >= variables_ && row_is_met[label.index - variables_]) continue;
    basic_.push_back(label);
    entries_.insert(entries_.end(), parent.line(index), parent.line(index) + stride_);
  }
  for (std::size_t column = nonbasic_.size(); --column > 0;) {
    if (is_decided(nonbasic_[column], choices))
      remove_column(column, decided_value(nonbasic_[column], choices));
  }
}

void Tableau::remove_column(std::size_t column, double value) {
  const std::size_t last = nonbasic_.size() - 1;
  for (std::size_t index = 0; index < basic_.size(); ++index) {
    double* entries = line(index);
    entries[0] += value * entries[column];
    entries[column] = entries[last];
  }
  nonbasic_[column] = nonbasic_[last];
  nonbasic_.pop_back();
}

double Tableau::squared_norm(std::size_t index) const {
  return std::transform_reduce(line(index) + 1, line(index) + nonbasic_.size(), line(index) + 1, 1.0);
}

/// How far the basic variable is above its range, or, if negative, below it.
double Tableau::violation(std::size_t index, const std::vector<Choice>& choices) const {
  const Label label = basic_[index];
  const double value = line(index)[0];
  if (label.index >= variables_) return std::min(value, 0.0);
  return value - (is_decided(label, choices) ? decided_value(label, choices) : std::clamp(value, 0.0, 1.0));
}

/// Harris's ratio test takes the largest pivot among the columns that nearly have the least ratio, or 0 if
/// none.
std::size_t Tableau::entering_column(std::size_t leaving) const {
  const double* costs = line(0);
  const double* entries = line(leaving);
  double ratio = std::numeric_limits<double>::infinity();
  for (std::size_t column = 1; column < nonbasic_.size(); ++column) {
    if (entries[column] > smallest_pivot)
      ratio = std::min(ratio, (std::max(costs[column], 0.0) + tolerance) / entries[column]);
  }
  std::size_t best = 0;
  double largest = smallest_pivot;
  for (std::size_t column = 1; column < nonbasic_.size(); ++column) {
    if (entries[column] <= largest || costs[column] > ratio * entries[column]) continue;
    largest = entries[column];
    best = column;
  }
  return best;
}

void Tableau::pivot(std::size_t leaving, std::size_t entering) {
  const std::size_t width = nonbasic_.size();
  double* solved = line(leaving);
  const double scale = -1 / std::exchange(solved[entering], -1);
  for (std::size_t column = 0; column < width; ++column) solved[column] *= scale;
  for (std::size_t index = 0; index < basic_.size(); ++index) {
    if (index == leaving) continue;
    double* entries = line(index);
    const double factor = std::exchange(entries[entering], 0);
    if (std::abs(factor) < 1e-12) continue;
    for (std::size_t column = 0; column < width; ++column) entries[column] += factor * solved[column];
  }
  std::swap(basic_[leaving], nonbasic_[entering]);
}

void Tableau::solve(const std::vector<Choice>& choices, double cutoff, std::size_t max_pivots,
                    std::uint64_t& ticks) {
  for (; max_pivots > 0 && objective() <= cutoff; --max_pivots) {
    ticks += 1500 + basic_.size() * (60 + 2 * nonbasic_.size());
    // The steepest edge: the violation that is largest beside the length of its line.
    std::size_t leaving = 0;
    double steepest = 0;
    for (std::size_t index = 1; index < basic_.size(); ++index) {
      const double distance = violation(index, choices);
      if (std::abs(distance) < tolerance || distance * distance <= steepest) continue;
      const double slope = distance * distance / squared_norm(index);
      if (slope <= steepest) continue;
      steepest = slope;
      leaving = index;
    }
    if (leaving == 0) return;
    if (violation(leaving, choices) > 0) {
      std::transform(line(leaving), line(leaving) + nonbasic_.size(), line(leaving), std::negate());
      line(leaving)[0] += 1;
      basic_[leaving].flipped = !basic_[leaving].flipped;
    }
    const std::size_t entering = entering_column(leaving);
    if (entering == 0) return;
    pivot(leaving, entering);
    if (is_decided(nonbasic_[entering], choices))
      remove_column(entering, decided_value(nonbasic_[entering], choices));
  }
}

void Tableau::read_prices(std::span<double> prices) const {
  std::ranges::fill(prices, 0);
  for (std::size_t column = 1; column < nonbasic_.size(); ++column) {
    if (nonbasic_[column].index >= variables_) prices[nonbasic_[column].index - variables_] = line(0)[column];
  }
}

std::size_t Tableau::branching_variable(const std::vector<Choice>& choices) const {
  auto best = static_cast<std::size_t>(std::ranges::find(choices, Choice::open) - choices.begin());
  double highest = 0;
  for (std::size_t index = 1; index < basic_.size(); ++index) {
    const Label label = basic_[index];
    if (label.index >= variables_ || is_decided(label, choices)) continue;
    // A short line needs a long move of the others to change its variable.
    const double score = line(index)[0] * (1 - line(index)[0]) / squared_norm(index);
    if (score > highest) {
      highest = score;
      best = label.index;
    }
  }
  return best;
}

}  // namespace safesquares
