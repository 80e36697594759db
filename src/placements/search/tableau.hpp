// The dual simplex method on a dense tableau, for a programme whose variables may lie anywhere from 0 to 1.
// It works in floating point, and only proposes prices: what they prove is found by `PricedBound`.
// Variables that are decided and rows that are met leave the tableau, so it shrinks down a search tree.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "placements/search/programme.hpp"

namespace safesquares {

class Tableau {
 public:
  Tableau() = default;
  explicit Tableau(const Programme& programme);

  /// Becomes a copy of `parent` without the decided variables and the rows that need no more watching.
  void restrict_from(const Tableau& parent, const std::vector<Choice>& choices,
                     const std::vector<bool>& row_is_met);
  /// Pivots until the optimum, until the objective passes `cutoff`, or at most so often.
  void solve(const std::vector<Choice>& choices, double cutoff, std::size_t most_pivots,
             std::uint64_t& ticks);

  double objective() const { return entries_.front(); }
  /// One for each row of the programme.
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

}  // namespace safesquares
