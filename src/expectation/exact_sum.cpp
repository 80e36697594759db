// The sum of the safe probabilities as a fraction in lowest terms.
//
// On distinct cells, with A the most attackers and m = min(p, A), every R(a) is a whole number over
// N (N-1) ... (N-m+1). Entries within p of each other share most factors of that number, so each such cluster
// is split on its own: no intermediate value is much longer than the answer, however wide the histogram is.
//
// A long gcd would cost more than the sum. But a prime that divides two of N, N-1, ..., N-m+1 is below m. So
// once a sieve has taken those primes out, the denominator is a product of pairwise coprime parts. Its gcd
// with the numerator is the product of theirs, which a remainder tree finds.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "expectation/attack_weight.hpp"
#include "expectation/sum_steps.hpp"
#include "expectation/sums.hpp"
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
    exponent -= sure_exponent(prime, denominator.length);
    if (exponent == 1) blocks.add(prime);
    if (exponent > 1) blocks.add(power(prime, exponent));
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

Rational reduce_over_falling(Integer numerator, const FallingDenominator& denominator,
                             const Context& context) {
  const auto& [cells, length, order] = denominator;
  if (static_cast<double>(length) * static_cast<double>(bit_length(cells)) >= threshold::sieve_bits) {
    return reduce_by_sieve(std::move(numerator), denominator, context);
  }
  return fraction(std::move(numerator),
                  falling_factorial(cells, length) * power(cells, static_cast<std::uint64_t>(order)));
}

std::uint64_t to_count(const Integer& value) { return static_cast<std::uint64_t>(to_int64(value)); }

/// Adds term(0) .. term(count - 1), each of about `bits` bits.
template <typename Term>
Integer add_in_parallel(std::size_t count, double bits, const Context& context, const Term& term) {
  const auto batch = static_cast<std::size_t>(std::max(1.0, threshold::parallel_bits / (bits + 64)));
  std::vector<Integer> sums(static_cast<std::size_t>(context.threads()));
  parallel_for_workers(context, (count + batch - 1) / batch, [&](std::size_t task, std::size_t worker) {
    Integer sum = term(task * batch);
    for (std::size_t index = task * batch + 1; index < std::min(count, (task + 1) * batch); ++index)
      sum += term(index);
    sums[worker] += sum;
  });
  return std::reduce(sums.begin(), sums.end());
}

/// Returns the first entry of each cluster, and then `live`.
std::vector<std::size_t> cluster_starts(const Histogram& histogram, std::size_t live, std::uint64_t span) {
  std::vector<std::size_t> starts{0};
  for (std::size_t first = 0; first < live; starts.push_back(first)) {
    first = histogram.attackers.first_above(histogram.attackers[first] + span, first + 1,
                                            std::min<std::size_t>(live, first + span + 1));
  }
  return starts;
}

Rational distinct_sum(const Histogram& histogram, std::size_t live, const PlacementLaw& law, int order,
                      const Context& context) {
  const Integer& cells = law.cells;
  const Integer most = histogram.attackers[live - 1];
  const std::uint64_t length = to_count(std::min(law.pieces, most));
  const std::vector<std::size_t> starts = cluster_starts(histogram, live, length);

  const auto cluster_sum = [&](std::size_t cluster) {
    const std::size_t first = starts[cluster];
    const std::size_t last = starts[cluster + 1] - 1;
    const Integer low = histogram.attackers[first];
    const Integer high = histogram.attackers[last];
    // With p >= A there is one cluster, and R(a) is taken as C(N-p,a)/C(N,a).
    const Integer shared_top = cells - (law.pieces >= most ? law.pieces : high);
    const std::uint64_t shared_count = length - to_count(high - low);
    Integer sum;
    Integer shared;
    const auto find_sum = [&] { sum = split_run(histogram, first, last, law, false, context).sum; };
    const auto find_shared = [&] { shared = falling_factorial(shared_top, shared_count, context); };
    run_all(length > threshold::parallel_bits / bit_length(cells), context, find_sum, find_shared);
    return sum * shared;
  };
  const double bits = static_cast<double>(length) * static_cast<double>(bit_length(cells));
  return reduce_over_falling(add_in_parallel(starts.size() - 1, bits, context, cluster_sum),
                             {cells, length, order}, context);
}

Rational independent_sum(const Histogram& histogram, std::size_t live, const PlacementLaw& law, int order,
                         const Context& context) {
  // R(0) is 1 for any p, however large.
  const std::uint64_t pieces = histogram.attackers[live - 1].is_zero() ? 0 : to_count(law.pieces);
  const auto term = [&](std::size_t entry) {
    return histogram.weights[entry] * power(law.cells - histogram.attackers[entry], pieces);
  };
  const double bits = static_cast<double>(pieces) * static_cast<double>(bit_length(law.cells));
  return reduce_over_power(add_in_parallel(live, bits, context, term), law.cells,
                           pieces + static_cast<std::uint64_t>(order));
}

/// Sums by Horner's rule, from the most attackers down.
Rational coin_sum(const Histogram& histogram, std::size_t live, const PlacementLaw& law, int order,
                  const Context& context) {
  const Rational empty = 1 - *law.coin;
  Integer top;
  Integer bottom = 1;
  for (std::size_t entry = live; entry-- > 0;) {
    context.throw_if_stopped();
    top += histogram.weights[entry] * bottom;
    // R(a) is then 1 for any a, however large.
    if (empty == 1) continue;
    const std::uint64_t gap =
        to_count(histogram.attackers[entry] - (entry > 0 ? histogram.attackers[entry - 1] : Integer(0)));
    top *= power(numerator(empty), gap);
    bottom *= power(denominator(empty), gap);
  }
  return fraction(std::move(top), bottom * power(law.cells, static_cast<std::uint64_t>(order)));
}

/// The slow twin divides the placements with j pieces on the attackers, and the others elsewhere, by all.
Rational sum_by_definition(const Histogram& histogram, const PlacementLaw& law, int order,
                           const Context& context) {
  const bool independent = shares_cells(law.placement);
  const auto placements = [&](const Integer& pieces, const Integer& cells) {
    return independent ? power(cells, to_count(pieces)) : binomial(cells, pieces);
  };
  const Integer all = law.pieces + law.attacking;
  Integer wanted;
  for (std::size_t entry = 0; entry < histogram.size(); ++entry) {
    context.throw_if_stopped();
    const Integer attackers = histogram.attackers[entry];
    wanted += histogram.weights[entry] * placements(law.attacking, attackers) *
              placements(law.pieces, law.cells - attackers);
  }
  if (independent) wanted *= binomial(all, law.attacking);
  return fraction(wanted, placements(all, law.cells) * power(law.cells, static_cast<std::uint64_t>(order)));
}

Rational unweighted_sum(const Histogram& histogram, const PlacementLaw& law, int order,
                        const Context& context) {
  const std::size_t live = count_live_entries(histogram, law);
  if (live == 0) return {};
  switch (law.kind()) {
    case LawKind::distinct:
      return distinct_sum(histogram, live, law, order, context);
    case LawKind::independent:
      return independent_sum(histogram, live, law, order, context);
    case LawKind::coin:
      return coin_sum(histogram, live, law, order, context);
  }
  unknown_enumerator();
}

}  // namespace

Rational reduce_by_sieve(Integer numerator, const FallingDenominator& denominator, const Context& context) {
  const std::vector<std::uint64_t> primes = primes_up_to(denominator.length, context);
  std::optional<ProductTree> tree;
  const auto divide_by_sure_factor = [&] {
    numerator >>= sure_exponent(2, denominator.length);
    const Integer odd = sure_factor(primes, denominator.length, context);
    mpz_divexact(raw(numerator), raw(numerator), raw(odd));
  };
  const auto blocks =
      bit_length(denominator.cells) <= 64 ? coprime_blocks<std::uint64_t> : coprime_blocks<Integer>;
  parallel_invoke(
      context, {divide_by_sure_factor, [&] { tree.emplace(blocks(denominator, primes, context), context); }});
  const Integer common = tree->product_of_gcds(numerator, context);
  return cancel(std::move(numerator), std::move(*tree).product(), common);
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

Integer PlacementLaw::max_missable() const {
  switch (kind()) {
    case LawKind::distinct:
      return cells - pieces;
    case LawKind::independent:
      return pieces.is_zero() ? cells : cells - 1;
    case LawKind::coin:
      return *coin == 1 ? Integer(0) : cells;
  }
  unknown_enumerator();
}

bool PlacementLaw::gives_fraction(Accuracy accuracy) const {
  return accuracy.exact || (coin && is_whole(*coin));
}

Rational sum_safe_probabilities(const Histogram& histogram, const PlacementLaw& law, int order,
                                const Context& context) {
  if (law.too_few) return {};
  if (by_definition(context) && !law.coin) return sum_by_definition(histogram, law, order, context);
  if (law.attacking.is_zero()) return unweighted_sum(histogram, law, order, context);
  const Rational sum = unweighted_sum(weighted(histogram, law, context), law, order, context);
  return sum.is_zero() ? sum : Rational(sum * weight_constant(law));
}

Rational miss_chance(const Integer& attackers, const PlacementLaw& law, const Context& context) {
  return sum_safe_probabilities(Histogram::from_map({{attackers, 1}}), law, 0, context);
}

}  // namespace safesquares
