// The product of many small numbers, and the remainders of a long number by all of them.
#pragma once

#include <cstdint>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// Multiplies factors into blocks of a few limbs. No factor is split between blocks.
class Blocks {
 public:
  void add(std::uint64_t factor);
  void add(const Integer& factor);
  void add_power(std::uint64_t base, std::uint64_t exponent);
  /// At least one block.
  std::vector<Integer> take() &&;

 private:
  Integer& open_block();

  std::vector<Integer> blocks_;
  std::uint64_t word_ = 1;
};

class ProductTree {
 public:
  /// There must be at least one leaf.
  ProductTree(std::vector<Integer> leaves, const Context& context);

  Integer product() && { return std::move(nodes_.front()); }
  /// The product over the leaves of gcd(value, leaf), for a value that is not negative.
  Integer product_of_gcds(const Integer& value, const Context& context) const;

 private:
  /// A node over `count` leaves is followed by its left subtree, of count/2 leaves, and then its right.
  static std::size_t right_child(std::size_t node, std::size_t count) { return node + count / 2 * 2; }
  void build(std::size_t node, Integer* leaves, std::size_t count, const Context& context);
  Integer descend(std::size_t node, std::size_t count, const Integer& value, const Context& context) const;

  std::vector<Integer> nodes_;
};

}  // namespace safesquares
