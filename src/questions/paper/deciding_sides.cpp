// With its formula in place of each quantity, the order of two sides of a relation is an expression in n.
// Where that is proven periodic, one period decides it.
#include "questions/paper/deciding_sides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "questions/derivation.hpp"

namespace safesquares::paper {
namespace {

constexpr int farthest_deciding_side = 100;

/// By the text in square brackets, with those.
using BracketFormulas = std::map<std::string, std::vector<FormulaRow>>;

std::optional<BracketFormulas> bracket_formulas(const Relation& relation, const Instance& instance,
                                                const Context& context) {
  BracketFormulas formulas;
  for (const std::string& side : relation.sides) {
    for (std::size_t open = side.find('['); open != std::string::npos; open = side.find('[', open + 1)) {
      const std::string bracket = side.substr(open, side.find(']', open) + 1 - open);
      std::vector<FormulaRow>& rows = formulas[bracket];
      if (rows.empty()) rows = measure_every_side(bracket.substr(1, bracket.size() - 2), instance, context);
      if (rows.empty()) return std::nullopt;
    }
  }
  return formulas;
}

/// On the class of this n.
std::string with_formulas(std::string side, const BracketFormulas& formulas, const Integer& n) {
  for (const auto& [bracket, rows] : formulas) {
    for (std::size_t at = side.find(bracket); at != std::string::npos; at = side.find(bracket))
      side.replace(at, bracket.size(), "(" + row_for(rows, n).text + ")");
  }
  return side;
}

}  // namespace

std::optional<Integer> last_deciding_side(const Relation& relation, const Instance& instance,
                                          const Integer& first, const Integer& step, const Context& context) {
  const std::optional<BracketFormulas> formulas = bracket_formulas(relation, instance, context);
  if (!formulas) return std::nullopt;
  Integer from = first;
  Integer classes = step;
  for (const auto& entry : *formulas) {
    classes = lcm(classes, Integer(entry.second.size()));
    for (const FormulaRow& row : entry.second) from = std::max(from, row.from);
  }
  Integer period = classes;
  for (Integer n = first; n < first + classes; n += step) {
    for (std::size_t index = 0; index < relation.signs.size(); ++index) {
      const Expression order =
          Expression::parse(fmt::format("if(({0}) < ({1}), 0, if(({0}) == ({1}), 1, 2))",
                                        with_formulas(relation.sides[index], *formulas, n),
                                        with_formulas(relation.sides[index + 1], *formulas, n)));
      const auto shape = order.shape_in("n", instance.bindings, context);
      if (!shape || shape->numerator_degree != 0 || shape->denominator_degree != 0) return std::nullopt;
      from = std::max(from, shape->from);
      period = lcm(period, shape->period);
    }
  }
  if (from + period > farthest_deciding_side) return std::nullopt;
  return from + period;
}

}  // namespace safesquares::paper
