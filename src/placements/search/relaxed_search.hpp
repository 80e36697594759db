// Branch and bound with the bounds of a linear relaxation. They are far stronger than those of the search
// over bit sets where there are many weak pieces, such as knights, and cost far more per node.
//
// Domination and peace are linear programmes (LPs) in variables x that are 0 or 1, one for each vertex:
//
//   minimise sign * sum(x),  subject to  sign * sum(x over the row) >= sign  for each row.
//
// With sign 1 a row holds the attackers of a cell. With sign -1 it holds cells that all attack each other. A
// price is the value of a row's dual variable.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "placements/attack_graph.hpp"
#include "placements/backtracking.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

enum class Choice : std::uint8_t { open, piece, empty };

struct CoveringLp {
  int sign = 1;
  std::vector<Vertices> rows;
  std::size_t variables = 0;
  /// The images of the vertices under each symmetry of the problem.
  std::vector<Vertices> symmetries;
};

/// There is none for the goal `safest`, nor where a dense tableau would be too large.
std::optional<CoveringLp> covering_lp(SearchGoal goal, const AttackGraph& graph, const Problem& problem);

/// A lower bound on the objective, which is exact for whatever prices it is given: for prices y >= 0 on the
/// rows, every solution has  objective >= sign * sum(y) + sum over the variables of x * reduced cost,
/// where the reduced cost is sign * (1 - the prices of the variable's rows). All is in units of 2^-30.
struct DualBound {
  static constexpr std::int64_t one = std::int64_t{1} << 30U;

  void compute(const CoveringLp& lp, const std::vector<Choice>& choices, const std::vector<double>& prices);

  std::int64_t objective = 0;
  /// There is a reduced cost for each variable.
  std::vector<std::int64_t> reduced_costs;
};

/// The dual simplex method on a dense tableau, for variables that may lie anywhere from 0 to 1. It works in
/// floating point, and only proposes prices: what they prove is found by `DualBound`. Variables that are
/// decided and rows that are met leave the tableau, so it shrinks down a search tree.
class Tableau {
 public:
  Tableau() = default;
  explicit Tableau(const CoveringLp& lp);

  /// Becomes a copy of `parent` without the decided variables and the rows that need no more watching.
  void restrict_from(const Tableau& parent, const std::vector<Choice>& choices,
                     const std::vector<bool>& row_is_met);
  /// Pivots until the optimum, until the objective passes `cutoff`, or at most so often.
  void solve(const std::vector<Choice>& choices, double cutoff, std::size_t max_pivots, std::uint64_t& ticks);

  double objective() const { return entries_.front(); }
  /// Writes a price for each row of the programme.
  void read_prices(std::span<double> prices) const;
  /// The open variable whose rounding seems to cost most. There must be one.
  std::size_t branching_variable(const std::vector<Choice>& choices) const;

 private:
  /// A variable x, or from `variables_` on the slack of a row. It stands for 1 - x if it is `flipped`.
  struct Label {
    std::size_t index = 0;
    bool flipped = false;
  };

  double* line(std::size_t index) { return &entries_[index * stride_]; }
  const double* line(std::size_t index) const { return &entries_[index * stride_]; }
  bool is_decided(Label label, const std::vector<Choice>& choices) const;
  static double decided_value(Label label, const std::vector<Choice>& choices);
  double squared_norm(std::size_t index) const;
  double violation(std::size_t index, const std::vector<Choice>& choices) const;
  std::size_t entering_column(std::size_t leaving) const;
  void pivot(std::size_t leaving, std::size_t entering);
  void remove_column(std::size_t column, double value);

  std::size_t variables_ = 0;
  /// Line i says that basic_[i] = line[0] + the sum of line[j] * nonbasic_[j]. Line 0 is the objective.
  std::vector<Label> basic_;
  std::vector<Label> nonbasic_;
  std::size_t stride_ = 0;
  std::vector<double> entries_;
};

class RelaxedSearch {
 public:
  /// Solves the relaxation of the whole programme.
  RelaxedSearch(CoveringLp lp, const Context& context);
  /// About how long the constructor takes.
  static double setup_seconds(const CoveringLp& lp);

  const CoveringLp& lp() const { return lp_; }
  /// No solution has a smaller objective.
  std::int64_t least_objective() const { return least_objective_; }

  /// The cost of ruling out, or of listing, the solutions with an objective of at most `limit`. A finite
  /// `max_seconds` is the time to beat: the estimate is infinite once it is longer, or is itself not worth
  /// its time.
  Cost cost(std::int64_t limit, double max_seconds, const Context& context) const;
  /// Finds one such solution, which is the same for any number of threads.
  std::optional<Vertices> find(std::int64_t limit, WorkCounter& work) const;
  /// The least image of each solution with the objective `optimum`, under the symmetries. The result is empty
  /// if some solution is better. Throws `TooLargeError` if they outgrow the memory.
  std::optional<std::set<Vertices>> optimal_classes(std::int64_t optimum, WorkCounter& work) const;

 private:
  CoveringLp lp_;
  Tableau root_;
  std::int64_t least_objective_ = 0;
};

/// All the images of a solution, each ascending.
std::set<Vertices> images_of(const Vertices& solution, const CoveringLp& lp);

}  // namespace safesquares
