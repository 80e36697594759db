// Walks a tree, and raises the working precision until every floor and sign is settled.
#include <algorithm>
#include <utility>

#include "expression/arithmetic.hpp"
#include "expression/tree.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace syntax {
namespace {

constexpr Precision first_precision = 128;
constexpr Precision last_precision = 1 << 17;

/// Combines operands in a balanced tree, so that a long sum of fractions is not quadratic.
class Fold {
 public:
  Fold(Arithmetic& arithmetic, bool adds) : arithmetic_(arithmetic), adds_(adds) {}

  void push(Operand operand) {
    partial_.push_back(std::move(operand));
    for (std::size_t count = ++count_; count % 2 == 0; count /= 2) merge();
  }

  Operand result() && {
    if (partial_.empty()) return Rational(adds_ ? 0 : 1);
    while (partial_.size() > 1) merge();
    return std::move(partial_.front());
  }

 private:
  void merge() {
    const Operand right = std::move(partial_.back());
    partial_.pop_back();
    Operand& left = partial_.back();
    left = adds_ ? arithmetic_.add(left, right) : arithmetic_.multiply(left, right);
  }

  Arithmetic& arithmetic_;
  bool adds_;
  std::vector<Operand> partial_;
  std::size_t count_ = 0;
};

class Evaluator {
 public:
  Evaluator(const Expression::Tree& tree, const Bindings& bindings, Budget& budget, Precision precision)
      : tree_(tree), budget_(budget), arithmetic_(budget, precision), values_(tree.variables.size()) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (tree.variables[i].free) values_[i] = bindings.at(tree.variables[i].name);
    }
  }

  Operand value(const Node& node) {
    switch (node.operation) {
      case Operation::literal:
        return arithmetic_.literal(tree_.literals[node.index]);
      case Operation::variable:
        return arithmetic_.copy(values_[node.index]);
      case Operation::e:
        return arithmetic_.exp(Rational(1));
      case Operation::add:
      case Operation::multiply:
        return chain(node);
      case Operation::sum:
      case Operation::prod:
        return series(node);
      case Operation::power:
      case Operation::binomial:
        return binary(node);
      default:
        return unary(node.operation, value(node.operands.front()));
    }
  }

 private:
  Operand unary(Operation operation, const Operand& x) {
    switch (operation) {
      case Operation::negate:
        return arithmetic_.negate(x);
      case Operation::reciprocal:
        return arithmetic_.reciprocal(x);
      case Operation::exp:
        return arithmetic_.exp(x);
      case Operation::sqrt:
        return arithmetic_.power(x, fraction(1, 2));
      case Operation::floor:
        return arithmetic_.floor(x);
      case Operation::ceil:
        return arithmetic_.negate(arithmetic_.floor(arithmetic_.negate(x)));
      case Operation::factorial:
        return arithmetic_.factorial(x);
      default:
        throw InternalError("an operation has the wrong number of operands");
    }
  }

  Operand binary(const Node& node) {
    const Operand left = value(node.operands[0]);
    const Operand right = value(node.operands[1]);
    return node.operation == Operation::power ? arithmetic_.power(left, right)
                                              : arithmetic_.binomial(left, right);
  }

  Operand chain(const Node& node) {
    Fold fold(arithmetic_, node.operation == Operation::add);
    for (const Node& operand : node.operands) fold.push(value(operand));
    return std::move(fold).result();
  }

  Operand series(const Node& node) {
    constexpr std::string_view role = "each bound of a sum or product";
    const Integer first = arithmetic_.whole(value(node.operands[0]), role);
    const Integer last = arithmetic_.whole(value(node.operands[1]), role);
    if (last >= first) budget_.admit_terms(last - first + 1);
    const double index_work = product_work(static_cast<double>(bit_length(last)), 1);
    Fold fold(arithmetic_, node.operation == Operation::sum);
    for (Integer index = first; index <= last; ++index) {
      budget_.spend(index_work);
      values_[node.index] = index;
      fold.push(value(node.operands[2]));
    }
    return std::move(fold).result();
  }

  const Expression::Tree& tree_;
  Budget& budget_;
  Arithmetic arithmetic_;
  std::vector<Rational> values_;
};

Operand settled_value(const Expression::Tree& tree, const Bindings& bindings, Precision precision,
                      Budget& budget) {
  for (;; precision *= 4) {
    try {
      return Evaluator(tree, bindings, budget, precision).value(tree.root);
    } catch (const NeedsPrecision&) {
      if (precision >= last_precision) {
        budget.undefined("has a floor or a sign that its digits do not settle; simplify it");
      }
    }
  }
}

}  // namespace
}  // namespace syntax

double seconds_of_tree(const Expression::Tree& tree, const Bindings& bindings, const Context& context) {
  syntax::Budget budget(tree.quoted, tree.length, context);
  syntax::settled_value(tree, bindings, syntax::first_precision, budget);
  return budget.seconds_spent();
}

Number evaluate_tree(const std::shared_ptr<const Expression::Tree>& tree, const Bindings& bindings,
                     const Context& context) {
  syntax::Budget budget(tree->quoted, tree->length, context);
  syntax::Operand value = syntax::settled_value(*tree, bindings, syntax::first_precision, budget);
  if (auto* rational = std::get_if<Rational>(&value)) return std::move(*rational);
  if (auto* quotient = std::get_if<ExpQuotient>(&value)) return std::move(*quotient);
  Real real;
  real.enclose = [tree, bindings, context](Precision precision) {
    syntax::Budget fresh(tree->quoted, tree->length, context);
    // Whether a value is exact does not depend on the precision.
    return std::get<Interval>(syntax::settled_value(*tree, bindings, precision, fresh));
  };
  return real;
}

}  // namespace safesquares
