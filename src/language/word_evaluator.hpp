// Decides a condition in machine words, which is a hundred times faster than the evaluator. It gives up where
// a number overflows, a value is undefined, or its bounds leave a sign or a floor open.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "language/tree.hpp"

namespace safesquares::syntax {

class WordEvaluator {
 public:
  /// The tree must outlive this.
  explicit WordEvaluator(const Tree& tree);

  /// Each of the tree's variables has a value. Returns nothing if it gives up.
  std::optional<bool> holds(std::span<const std::int64_t> values);

 private:
  /// A number from low/bottom to high/bottom, where the bottom is positive.
  struct Bounds {
    std::int64_t low = 0;
    std::int64_t high = low;
    std::int64_t bottom = 1;
  };

  Bounds give_up();
  std::int64_t times(std::int64_t left, std::int64_t right);
  std::int64_t plus(std::int64_t left, std::int64_t right);
  Bounds add(Bounds left, Bounds right);
  Bounds multiply(Bounds left, Bounds right);
  Bounds negate(Bounds x) { return {times(x.high, -1), times(x.low, -1), x.bottom}; }
  Bounds reciprocal(Bounds x);
  static Bounds floor(Bounds x);
  int sign(Bounds x);
  Bounds around(double low, double high);
  Bounds real_function(Operation operation, Bounds x);
  Bounds power(Bounds base, Bounds exponent);
  Bounds unary(Operation operation, Bounds x);
  Bounds binary(Operation operation, Bounds x, Bounds y);
  Bounds value(const Node& node);

  const Tree& tree_;
  std::vector<std::optional<Bounds>> literals_;
  std::span<const std::int64_t> values_;
  /// Once this is set, values mean nothing.
  bool gave_up_ = false;
};

}  // namespace safesquares::syntax
