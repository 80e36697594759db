#include "language/word_evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/integers.hpp"

namespace safesquares::syntax {

WordEvaluator::WordEvaluator(const Tree& tree) : tree_(tree) {
  for (const Literal& literal : tree.literals) {
    const auto digits = as_int64(literal.digits);
    gave_up_ = !digits;
    const Bounds number = multiply({digits.value_or(0)}, power({10}, {literal.exponent}));
    literals_.push_back(gave_up_ ? std::nullopt : std::optional(number));
  }
}

std::optional<bool> WordEvaluator::holds(std::span<const std::int64_t> values) {
  values_ = values;
  gave_up_ = false;
  const bool result = sign(value(tree_.root)) != 0;
  return gave_up_ ? std::nullopt : std::optional(result);
}

WordEvaluator::Bounds WordEvaluator::give_up() {
  gave_up_ = true;
  return {1};
}

std::int64_t WordEvaluator::times(std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  return __builtin_mul_overflow(left, right, &result) ? give_up().low : result;
}

std::int64_t WordEvaluator::plus(std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  return __builtin_add_overflow(left, right, &result) ? give_up().low : result;
}

WordEvaluator::Bounds WordEvaluator::add(Bounds left, Bounds right) {
  if (left.bottom == right.bottom)
    return {plus(left.low, right.low), plus(left.high, right.high), left.bottom};
  return {plus(times(left.low, right.bottom), times(right.low, left.bottom)),
          plus(times(left.high, right.bottom), times(right.high, left.bottom)),
          times(left.bottom, right.bottom)};
}

WordEvaluator::Bounds WordEvaluator::multiply(Bounds left, Bounds right) {
  const auto [low, high] = std::minmax({times(left.low, right.low), times(left.low, right.high),
                                        times(left.high, right.low), times(left.high, right.high)});
  return {low, high, times(left.bottom, right.bottom)};
}

WordEvaluator::Bounds WordEvaluator::reciprocal(Bounds x) {
  const int side = sign(x);
  if (side == 0 || gave_up_) return give_up();
  if (x.low == x.high) return {side * x.bottom, side * x.bottom, times(side, x.low)};
  return {times(x.bottom, x.low), times(x.bottom, x.high), times(x.low, x.high)};
}

WordEvaluator::Bounds WordEvaluator::floor(Bounds x) {
  const auto below = [&](std::int64_t top) { return top / x.bottom - (top % x.bottom < 0 ? 1 : 0); };
  return {below(x.low), below(x.high)};
}

int WordEvaluator::sign(Bounds x) {
  if (x.low > 0) return 1;
  if (x.high < 0) return -1;
  if (x.low != x.high) give_up();
  return 0;
}

/// The margin is thousands of times the error of any library's functions, at numbers below 2^20.
WordEvaluator::Bounds WordEvaluator::around(double low, double high) {
  constexpr std::int64_t scale = 1 << 12;
  // An undefined value fails this test too.
  const bool small = std::abs(low) < 0x1p20 && std::abs(high) < 0x1p20;
  if (!small) return give_up();
  return {std::llround(low * scale) - 1, std::llround(high * scale) + 1, scale};
}

WordEvaluator::Bounds WordEvaluator::real_function(Operation operation, Bounds x) {
  const double low = static_cast<double>(x.low) / static_cast<double>(x.bottom);
  const double high = static_cast<double>(x.high) / static_cast<double>(x.bottom);
  if (operation == Operation::sqrt) return around(std::sqrt(low), std::sqrt(high));
  if (operation == Operation::exp) return around(std::exp(low), std::exp(high));
  if (operation == Operation::log) return around(std::log(low), std::log(high));
  if (std::abs(low) > 0x1p20) return give_up();
  // No slope of a sine or cosine is over 1.
  const double first = operation == Operation::sin ? std::sin(low) : std::cos(low);
  return around(first - (high - low), first + (high - low));
}

WordEvaluator::Bounds WordEvaluator::power(Bounds base, Bounds exponent) {
  if (exponent.low != exponent.high || exponent.low % exponent.bottom != 0) return give_up();
  const std::int64_t whole = exponent.low / exponent.bottom;
  if (whole < 0) base = reciprocal(base);
  Bounds result{1};
  for (std::int64_t rest = whole; rest != 0 && !gave_up_; rest /= 2) {
    if (rest % 2 != 0) result = multiply(result, base);
    if (rest / 2 != 0) base = multiply(base, base);
  }
  return result;
}

WordEvaluator::Bounds WordEvaluator::unary(Operation operation, Bounds x) {
  switch (operation) {
    case Operation::negate:
      return negate(x);
    case Operation::reciprocal:
      return reciprocal(x);
    case Operation::floor:
      return floor(x);
    case Operation::ceil:
      return negate(floor(negate(x)));
    case Operation::abs:
      return sign(x) < 0 ? negate(x) : x;
    case Operation::sqrt:
    case Operation::exp:
    case Operation::log:
    case Operation::sin:
    case Operation::cos:
      return real_function(operation, x);
    default:
      return give_up();
  }
}

WordEvaluator::Bounds WordEvaluator::binary(Operation operation, Bounds x, Bounds y) {
  if (operation == Operation::add) return add(x, y);
  if (operation == Operation::multiply) return multiply(x, y);
  if (operation == Operation::power) return power(x, y);
  if (operation == Operation::mod) return add(x, negate(multiply(y, floor(multiply(x, reciprocal(y))))));
  const int order = sign(add(x, negate(y)));
  if (operation == Operation::min) return order < 0 ? x : y;
  if (operation == Operation::max) return order > 0 ? x : y;
  if (!is_comparison(operation)) return give_up();
  const bool met = operation == Operation::equal || operation == Operation::not_equal
                       ? (order == 0) == (operation == Operation::equal)
                       : order < (operation == Operation::less ? 0 : 1);
  return {met ? 1 : 0};
}

WordEvaluator::Bounds WordEvaluator::value(const Node& node) {
  const std::vector<Node>& operands = node.operands;
  if (node.operation == Operation::literal) return literals_[node.index] ? *literals_[node.index] : give_up();
  if (node.operation == Operation::variable) return {values_[node.index]};
  if (node.operation == Operation::e) return around(std::numbers::e, std::numbers::e);
  if (node.operation == Operation::pi) return around(std::numbers::pi, std::numbers::pi);
  if (node.operation == Operation::sum || node.operation == Operation::prod) return give_up();
  if (node.operation == Operation::cases) {
    for (std::size_t i = 0; i + 1 < operands.size(); i += 2) {
      if (sign(value(operands[i])) != 0) return value(operands[i + 1]);
    }
    return operands.size() % 2 == 0 ? give_up() : value(operands.back());
  }
  Bounds result = value(operands.front());
  if (operands.size() == 1) return unary(node.operation, result);
  for (std::size_t i = 1; i < operands.size(); ++i)
    result = binary(node.operation, result, value(operands[i]));
  return result;
}

}  // namespace safesquares::syntax
