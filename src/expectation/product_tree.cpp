#include "expectation/product_tree.hpp"

#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "expectation/thresholds.hpp"

namespace safesquares {
namespace {

template <typename Left, typename Right>
void on_both_halves(std::size_t leaves, const Context& context, const Left& left, const Right& right) {
  if (leaves * threshold::block_limbs * 64 >= threshold::parallel_bits) {
    parallel_invoke(context, {left, right});
  } else {
    left();
    right();
  }
}

}  // namespace

Integer& Blocks::open_block() {
  if (blocks_.empty() || mpz_size(raw(blocks_.back())) >= threshold::block_limbs) {
    mpz_realloc2(raw(blocks_.emplace_back(1)), 64 * (threshold::block_limbs + 1));
  }
  return blocks_.back();
}

void Blocks::add(std::uint64_t factor) {
  std::uint64_t longer = 0;
  if (__builtin_mul_overflow(word_, factor, &longer)) {
    open_block() *= word_;
    longer = factor;
  }
  word_ = longer;
}

void Blocks::add(const Integer& factor) { open_block() *= factor; }

void Blocks::add_power(std::uint64_t base, std::uint64_t exponent) {
  if (exponent == 1) add(base);
  if (exponent > 1) add(power(base, exponent));
}

std::vector<Integer> Blocks::take() && {
  open_block() *= word_;
  return std::move(blocks_);
}

ProductTree::ProductTree(std::vector<Integer> leaves, const Context& context)
    : nodes_(2 * leaves.size() - 1) {
  build(0, leaves.data(), leaves.size(), context);
}

void ProductTree::build(std::size_t node, Integer* leaves, std::size_t count, const Context& context) {
  if (count == 1) {
    nodes_[node] = std::move(*leaves);
    return;
  }
  const std::size_t right = right_child(node, count);
  on_both_halves(
      count, context, [&] { build(node + 1, leaves, count / 2, context); },
      [&] { build(right, leaves + count / 2, count - count / 2, context); });
  nodes_[node] = nodes_[node + 1] * nodes_[right];
}

Integer ProductTree::product_of_gcds(const Integer& value, const Context& context) const {
  return descend(0, (nodes_.size() + 1) / 2, value, context);
}

Integer ProductTree::descend(std::size_t node, std::size_t count, const Integer& value,
                             const Context& context) const {
  const Integer remainder = value % nodes_[node];
  if (count == 1) return gcd(remainder, nodes_[node]);
  Integer left;
  Integer right;
  on_both_halves(
      count, context, [&] { left = descend(node + 1, count / 2, remainder, context); },
      [&] { right = descend(right_child(node, count), count - count / 2, remainder, context); });
  return std::move(left *= right);
}

}  // namespace safesquares
