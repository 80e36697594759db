// Sweeps the rectangle row by row, and adds corners only in the rows where two edges cross.
#include "census/pairs/piecewise_linear.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "safesquares/errors.hpp"

namespace safesquares::pairs {
namespace {

std::uint64_t wrapped(std::int64_t value) { return static_cast<std::uint64_t>(value); }

std::int64_t slope_pairs(const TallyBounds& bounds) {
  return (2 * bounds.steepest + 1) * (2 * bounds.steepest + 1);
}

/// The length leaves room for the shifts that make both exponents positive.
std::int64_t numerator_length(const TallyBounds& bounds) {
  return bounds.values + 2 * bounds.margin + 2 * bounds.steepest;
}

}  // namespace

TrapezoidTally::TrapezoidTally(const TallyBounds& bounds)
    : bounds_(bounds), by_slopes_(static_cast<std::size_t>(slope_pairs(bounds))) {}

double TrapezoidTally::bytes(const TallyBounds& bounds, double denominators) {
  return static_cast<double>(slope_pairs(bounds)) * sizeof(Numerator) +
         8 * (denominators + 1) * static_cast<double>(numerator_length(bounds));
}

TrapezoidTally::Numerator TrapezoidTally::find_numerator(std::int64_t a, std::int64_t b) {
  std::vector<std::uint64_t>& terms =
      numerators_[{std::min(std::abs(a), std::abs(b)), std::max(std::abs(a), std::abs(b))}];
  terms.resize(static_cast<std::size_t>(numerator_length(bounds_)));
  // 1 / (1 - t^-a) = -t^a / (1 - t^a).
  return {terms.data() + std::max<std::int64_t>(-a, 0) + std::max<std::int64_t>(-b, 0),
          wrapped((a < 0) == (b < 0) ? 1 : -1)};
}

/// Adds weight t^value / ((1-t^a) (1-t^b)).
inline void TrapezoidTally::add_term(std::int64_t a, std::int64_t b, std::int64_t value,
                                     std::uint64_t weight) {
  const std::int64_t steepest = bounds_.steepest;
  const std::uint64_t place = wrapped(value + bounds_.margin);
  if (std::max(wrapped(a + steepest), wrapped(b + steepest)) > wrapped(2 * steepest) ||
      place >= wrapped(bounds_.values + 2 * bounds_.margin))
    throw InternalError("a corner lies outside its tally");
  Numerator& numerator = by_slopes_[wrapped((a + steepest) * (2 * steepest + 1) + b + steepest)];
  if (numerator.terms == nullptr) numerator = find_numerator(a, b);
  numerator.terms[place] += weight * numerator.sign;
}

/// Adds the cells on the edge and to its right, from this row on. That sum has no end, but the four corners
/// of a trapezoid, with alternating signs, leave just its cells.
inline void TrapezoidTally::add_corner(const Hinge& edge, const Linear& function, std::int64_t row,
                                       std::uint64_t weight) {
  const std::int64_t column = edge.at(row);
  const std::int64_t value = function.at(row, column);
  const std::int64_t across = function.per_column;
  const std::int64_t along = function.per_row + across * edge.drift;
  if (across != 0) {
    add_term(across, along, value, along != 0 ? weight : -weight * wrapped(row));
  } else if (along != 0) {
    add_term(along, 0, value, -weight * wrapped(column));
    if (edge.drift != 0) add_term(along, along, value + along, -weight * wrapped(edge.drift));
  } else {
    add_term(
        0, 0, value,
        weight * (wrapped(edge.column) * wrapped(row) + wrapped(edge.drift) * wrapped(row * (row - 1) / 2)));
  }
}

void TrapezoidTally::find_overtaking(std::size_t index) {
  Edge& edge = edges_[index];
  edge.overtaken = std::numeric_limits<std::int64_t>::max();
  if (index == 0 || index + 1 == edges_.size()) return;
  const Edge& next = edges_[index + 1];
  if (edge.drift > next.drift) edge.overtaken = (next.column - edge.column) / (edge.drift - next.drift) + 1;
}

/// Sorts the hinges that meet the rectangle, and its sides, as they stand in its first row.
void TrapezoidTally::line_up(const PiecewiseLinear2d& function, const Rectangle& cells) {
  const std::int64_t row = cells.first_row;
  edges_.assign({Edge{{}, 0, function.base}, Edge{{0, 0, {}}, 1}, Edge{{cells.columns, 0, {}}, -1}});
  for (const Hinge& hinge : function.hinges) {
    const std::int64_t first = hinge.at(row);
    const std::int64_t last = hinge.at(cells.end_row - 1);
    if (first <= 0 && last <= 0) {
      edges_.front().function += hinge.change;
    } else if (first < cells.columns || last < cells.columns) {
      std::size_t place = edges_.size();
      while (place > 1 &&
             std::pair(edges_[place - 1].at(row), edges_[place - 1].drift) > std::pair(first, hinge.drift))
        --place;
      edges_.insert(edges_.begin() + static_cast<std::ptrdiff_t>(place), Edge{hinge});
    }
  }
  for (std::size_t index = 1; index < edges_.size(); ++index) {
    Edge& edge = edges_[index];
    (edge.function = edges_[index - 1].function) += edge.change;
    edge.inside = edges_[index - 1].inside + edge.enters;
    find_overtaking(index);
  }
}

void TrapezoidTally::add_strips(std::int64_t row, std::uint64_t weight) {
  for (std::size_t index = 1; index + 1 < edges_.size(); ++index) {
    const Edge& left = edges_[index];
    if (left.inside == 0) continue;
    add_corner(left, left.function, row, weight);
    add_corner(edges_[index + 1], left.function, row, -weight);
  }
}

/// The strip between the two edges ends, another begins, and those beside it change an edge.
void TrapezoidTally::swap_edges(std::size_t index, std::int64_t row, std::uint64_t weight) {
  const Edge& before = edges_[index - 1];
  Edge& left = edges_[index];
  Edge& right = edges_[index + 1];
  const auto add_difference = [&](const Edge& strip, std::uint64_t times) {
    if (strip.inside == 0) return;
    add_corner(left, strip.function, row, times);
    add_corner(right, strip.function, row, -times);
  };
  add_difference(before, weight);
  add_difference(left, -weight);
  add_difference(right, weight);
  std::swap(static_cast<Hinge&>(left), static_cast<Hinge&>(right));
  std::swap(left.enters, right.enters);
  (left.function = before.function) += left.change;
  left.inside = before.inside + left.enters;
  add_difference(left, weight);
  for (std::size_t near = index - 1; near <= index + 1; ++near) find_overtaking(near);
}

void TrapezoidTally::add(const PiecewiseLinear2d& function, const Rectangle& cells, std::uint64_t weight) {
  line_up(function, cells);
  add_strips(cells.first_row, weight);
  for (;;) {
    const auto next = std::ranges::min_element(edges_.begin() + 1, edges_.end(), {}, &Edge::overtaken);
    if (next->overtaken >= cells.end_row) break;
    swap_edges(static_cast<std::size_t>(next - edges_.begin()), next->overtaken, weight);
  }
  add_strips(cells.end_row, -weight);
}

void TrapezoidTally::add_to(std::vector<std::uint64_t>& weights, const Context& context) {
  std::vector<std::uint64_t> total(static_cast<std::size_t>(numerator_length(bounds_)));
  for (auto& [exponents, terms] : numerators_) {
    context.throw_if_stopped();
    for (const std::uint64_t exponent : {wrapped(exponents.first), wrapped(exponents.second)}) {
      for (std::size_t at = exponent; exponent != 0 && at < terms.size(); ++at)
        terms[at] += terms[at - exponent];
    }
    for (std::size_t at = 0; at < terms.size(); ++at) total[at] += terms[at];
  }
  for (std::size_t value = 0; value < wrapped(bounds_.values); ++value)
    weights[value] += std::exchange(total[value + wrapped(bounds_.margin)], 0);
  if (std::ranges::any_of(total, [](std::uint64_t left) { return left != 0; }))
    throw InternalError("the series of a tally do not cancel");
}

}  // namespace safesquares::pairs
