// Brings a sum to lowest terms without a long gcd, which would cost more than the sum.
//
// A prime that divides two of N, N-1, ..., N-m+1 is below m. So once a sieve has taken those primes out, the
// denominator is a product of pairwise coprime parts. Its gcd with the numerator is the product of theirs,
// which a remainder tree finds.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "expectation/sum_steps.hpp"
#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

namespace {

/// Multiplies factors into blocks of a few limbs. No factor is split between blocks.
class FactorBlocks {
 public:
  void add(std::uint64_t factor) {
    std::uint64_t longer = 0;
    if (__builtin_mul_overflow(word_, factor, &longer)) {
      open_block() *= word_;
      longer = factor;
    }
    word_ = longer;
  }

  void add(const Integer& factor) { open_block() *= factor; }

  void add_power(std::uint64_t base, std::uint64_t exponent) {
    if (exponent == 1) add(base);
    if (exponent > 1) add(power(base, exponent));
  }

  /// There is at least one block.
  std::vector<Integer> take() && {
    open_block() *= word_;
    return std::move(blocks_);
  }

 private:
  Integer& open_block() {
    if (blocks_.empty() || mpz_size(raw(blocks_.back())) >= threshold::block_limbs)
      mpz_realloc2(raw(blocks_.emplace_back(1)), 64 * (threshold::block_limbs + 1));
    return blocks_.back();
  }

  std::vector<Integer> blocks_;
  std::uint64_t word_ = 1;
};

/// The product of many small numbers, which also gives the remainders of a long number by all of them.
class ProductTree {
 public:
  /// There must be at least one leaf.
  ProductTree(std::vector<Integer> leaves, const Context& context) : nodes_(2 * leaves.size() - 1) {
    build(0, leaves.data(), leaves.size(), context);
  }

  Integer product() && { return std::move(nodes_.front()); }

  /// The product over the leaves of gcd(value, leaf), for a value that is not negative.
  Integer product_of_gcds(const Integer& value, const Context& context) const {
    return descend(0, (nodes_.size() + 1) / 2, value, context);
  }

 private:
  /// A node over `count` leaves is followed by its left subtree, of count/2 leaves, and then its right.
  static std::size_t right_child(std::size_t node, std::size_t count) { return node + count / 2 * 2; }
  static bool is_large(std::size_t leaves) {
    return leaves * threshold::block_limbs * 64 >= threshold::parallel_bits;
  }

  void build(std::size_t node, Integer* leaves, std::size_t count, const Context& context) {
    if (count == 1) {
      nodes_[node] = std::move(*leaves);
      return;
    }
    const std::size_t right = right_child(node, count);
    run_all(
        is_large(count), context, [&] { build(node + 1, leaves, count / 2, context); },
        [&] { build(right, leaves + count / 2, count - count / 2, context); });
    nodes_[node] = nodes_[node + 1] * nodes_[right];
  }

  Integer descend(std::size_t node, std::size_t count, const Integer& value, const Context& context) const {
    const Integer remainder = value % nodes_[node];
    if (count == 1) return gcd(remainder, nodes_[node]);
    Integer left;
    Integer right;
    run_all(
        is_large(count), context, [&] { left = descend(node + 1, count / 2, remainder, context); },
        [&] { right = descend(right_child(node, count), count - count / 2, remainder, context); });
    return std::move(left *= right);
  }

  std::vector<Integer> nodes_;
};

std::vector<std::uint64_t> primes_up_to(std::uint64_t limit, const Context& context) {
  std::vector<bool> composite(limit + 1);
  std::vector<std::uint64_t> primes;
  for (std::uint64_t candidate = 2; candidate <= limit; ++candidate) {
    if (composite[candidate]) continue;
    primes.push_back(candidate);
    if (candidate > limit / candidate) continue;
    context.throw_if_stopped();
    for (std::uint64_t multiple = candidate * candidate; multiple <= limit; multiple += candidate) {
      composite[multiple] = true;
    }
  }
  return primes;
}

/// The prime's exponent in the "sure factor" length! / lcm(1..length). That divides every i! (length-i)!, and
/// so the numerator, as lcm(1..m) is a multiple of each C(m,i).
std::uint64_t sure_exponent(std::uint64_t prime, std::uint64_t length) {
  std::uint64_t exponent = 0;
  for (length /= prime; length > 0; length /= prime) exponent += length - 1;
  return exponent;
}

/// Divides a multiple of the prime by it as often as it goes, and returns how often.
std::uint64_t remove_prime(std::uint64_t& value, std::uint64_t prime) {
  std::uint64_t exponent = 1;
  for (value /= prime; value % prime == 0; value /= prime) ++exponent;
  return exponent;
}

std::uint64_t remove_prime(Integer& value, std::uint64_t prime) {
  mpz_t factor;
  const mp_limb_t limb = prime;
  return mpz_remove(raw(value), raw(value), mpz_roinit_n(factor, &limb, 1));
}

/// The denominator over its sure factor, as pairwise coprime blocks.
template <typename Word>
std::vector<Integer> coprime_blocks(const FallingDenominator& denominator,
                                    const std::vector<std::uint64_t>& primes, const Context& context) {
  std::vector<Word> rough(denominator.length);
  const auto cells = static_cast<Word>(denominator.cells);
  for (std::uint64_t index = 0; index < rough.size(); ++index) rough[index] = cells - index;
  const auto copies_of_first = static_cast<std::uint64_t>(denominator.order) + 1;

  FactorBlocks blocks;
  for (const std::uint64_t prime : primes) {
    context.throw_if_stopped();
    std::uint64_t exponent = 0;
    for (std::uint64_t index = mpz_fdiv_ui(raw(denominator.cells), prime); index < rough.size();
         index += prime) {
      exponent += remove_prime(rough[index], prime) * (index == 0 ? copies_of_first : 1);
    }
    blocks.add_power(prime, exponent - sure_exponent(prime, denominator.length));
  }
  blocks.add(power(Integer(rough.front()), copies_of_first));
  for (std::size_t index = 1; index < rough.size(); ++index) blocks.add(rough[index]);
  return std::move(blocks).take();
}

/// Squares its way down the exponents' bits, so that small primes cost a few squarings.
Integer sure_factor(const std::vector<std::uint64_t>& primes, std::uint64_t length, const Context& context) {
  Integer factor = 1;
  for (int bit = std::numeric_limits<std::uint64_t>::digits; bit-- > 0;) {
    FactorBlocks blocks;
    for (const std::uint64_t prime : primes) {
      const std::uint64_t high_bits = sure_exponent(prime, length) >> bit;
      if (high_bits == 0) break;
      if (high_bits % 2 == 1 && prime != 2) blocks.add(prime);
    }
    factor *= factor;
    factor *= ProductTree(std::move(blocks).take(), context).product();
  }
  return factor;
}

Rational cancel(Integer numerator, Integer denominator, const Integer& common) {
  mpz_divexact(raw(numerator), raw(numerator), raw(common));
  mpz_divexact(raw(denominator), raw(denominator), raw(common));
  return coprime_fraction(std::move(numerator), std::move(denominator));
}

}  // namespace

Rational reduce_by_sieve(Integer numerator, const FallingDenominator& denominator, const Context& context) {
  const std::vector<std::uint64_t> primes = primes_up_to(denominator.length, context);
  std::optional<ProductTree> tree;
  parallel_invoke(context, {[&] {
                              numerator >>= sure_exponent(2, denominator.length);
                              const Integer odd = sure_factor(primes, denominator.length, context);
                              mpz_divexact(raw(numerator), raw(numerator), raw(odd));
                            },
                            [&] {
                              tree.emplace(bit_length(denominator.cells) <= 64
                                               ? coprime_blocks<std::uint64_t>(denominator, primes, context)
                                               : coprime_blocks<Integer>(denominator, primes, context),
                                           context);
                            }});
  const Integer common = tree->product_of_gcds(numerator, context);
  return cancel(std::move(numerator), std::move(*tree).product(), common);
}

Rational reduce_over_falling(Integer numerator, const FallingDenominator& denominator,
                             const Context& context) {
  const auto& [cells, length, order] = denominator;
  if (static_cast<double>(length) * static_cast<double>(bit_length(cells)) >= threshold::sieve_bits) {
    return reduce_by_sieve(std::move(numerator), denominator, context);
  }
  return fraction(std::move(numerator),
                  falling_factorial(cells, length) * power(cells, static_cast<std::uint64_t>(order)));
}

Rational reduce_over_power(Integer numerator, const Integer& base, std::uint64_t exponent) {
  if (numerator.is_zero()) return {};
  // When a higher power of the base shares no more with the numerator, no higher one will.
  Integer common = 1;
  for (std::uint64_t tried = 0; tried < exponent;) {
    tried = std::min(2 * tried + 1, exponent);
    Integer shared = gcd(numerator, power(base, tried));
    if (shared == common) break;
    common = std::move(shared);
  }
  return cancel(std::move(numerator), power(base, exponent), common);
}

}  // namespace safesquares
