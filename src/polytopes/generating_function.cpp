// Dividing a power series by 1 - q^s adds to each coefficient the one that is s before it. The fractions of a
// generating function are far larger than their sum, so they are expanded modulo primes whose product exceeds
// the sum. One prime is nearly always enough.
#include "polytopes/generating_function.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::polytopes {
namespace {

GeneratingFunction& part_with_stride(GeneratingFunction& node, std::int64_t stride) {
  const auto place = std::ranges::lower_bound(node.parts, stride, {}, &GeneratingFunction::stride);
  if (place != node.parts.end() && place->stride == stride) return *place;
  return *node.parts.insert(place, {stride, {}, {}});
}

/// The primes lie just above this power of 2, so the sum of two residues fits a word.
constexpr unsigned prime_bits = 62;
/// So many coefficients of each level of the tree stay in the nearest cache.
constexpr std::size_t window_length = 1024;

std::uint64_t add_residues(std::uint64_t left, std::uint64_t right, std::uint64_t prime) {
  const std::uint64_t less = left + right - prime;
  return less + (prime & (0 - (less >> 63)));
}

Integer inverse_modulo(const Integer& value, const Integer& prime) {
  Integer inverse;
  if (mpz_invert(raw(inverse), raw(value), raw(prime)) == 0)
    throw InternalError("a generating function has a huge prime in a denominator");
  return inverse;
}

/// The powers q^first, q^(first + 1), ... that are wanted, and the prime.
struct ResidueRange {
  Integer first;
  std::size_t length;
  Integer prime;
};

/// Makes a node's coefficients modulo a prime, a window at a time.
class ResidueStream {
 public:
  ResidueStream(const GeneratingFunction& node, const ResidueRange& range)
      : prime_(static_cast<std::uint64_t>(range.prime)),
        start_(range.length),
        history_(std::clamp<std::size_t>(static_cast<std::size_t>(node.stride), 1, range.length)),
        divides_(node.stride > 0) {
    for (const auto& [exponent, coefficient] : node.terms) {
      const Integer place = exponent - range.first;
      if (place >= range.length) break;
      Integer value = numerator(coefficient);
      if (!is_whole(coefficient)) value *= inverse_modulo(denominator(coefficient), range.prime);
      terms_.emplace_back(static_cast<std::size_t>(place), mpz_fdiv_ui(raw(value), prime_));
    }
    if (!terms_.empty()) start_ = terms_.front().first;
    for (const GeneratingFunction& part : node.parts)
      start_ = std::min(start_, parts_.emplace_back(part, range).start_);
  }

  /// Adds the coefficients from `first` on to the sum. Each call goes on where the last one ended. The
  /// scratch has a window for each level from this one down.
  void add_window(std::size_t first, std::span<std::uint64_t> sum, std::span<std::uint64_t> scratch) {
    const std::size_t end = first + sum.size();
    if (end <= start_) return;
    const std::span<std::uint64_t> own = divides_ ? scratch.first(sum.size()) : sum;
    const bool fed = !parts_.empty() || (next_ < terms_.size() && terms_[next_].first < end);
    if (fed && divides_) std::ranges::fill(own, 0);
    for (; next_ < terms_.size() && terms_[next_].first < end; ++next_) {
      std::uint64_t& entry = own[terms_[next_].first - first];
      entry = add_residues(entry, terms_[next_].second, prime_);
    }
    for (ResidueStream& part : parts_) part.add_window(first, own, scratch.subspan(window_length));
    if (!divides_) return;
    const std::uint64_t prime = prime_;
    for (std::size_t done = 0, phase = first % history_.size(); done < sum.size(); phase = 0) {
      const std::span<std::uint64_t> last =
          std::span(history_).subspan(phase, std::min(history_.size() - phase, sum.size() - done));
      for (std::size_t i = 0; i < last.size(); ++i, ++done) {
        if (fed) last[i] = add_residues(last[i], own[done], prime);
        sum[done] = add_residues(sum[done], last[i], prime);
      }
    }
  }

 private:
  std::uint64_t prime_;
  /// All coefficients before this one are zero.
  std::size_t start_;
  /// It holds the latest coefficient of each class modulo the stride.
  std::vector<std::uint64_t> history_;
  bool divides_;
  std::vector<std::pair<std::size_t, std::uint64_t>> terms_;
  std::size_t next_ = 0;
  std::vector<ResidueStream> parts_;
};

Integer lowest_power(const GeneratingFunction& node, Integer lowest) {
  if (!node.terms.empty()) lowest = std::min(lowest, node.terms.begin()->first);
  for (const GeneratingFunction& part : node.parts) lowest = lowest_power(part, std::move(lowest));
  return lowest;
}

/// A polynomial's degree is at most the largest of its fractions' degrees.
Integer highest_power(const GeneratingFunction& node, Integer highest) {
  if (!node.terms.empty()) highest = std::max(highest, node.terms.rbegin()->first);
  for (const GeneratingFunction& part : node.parts) highest = highest_power(part, std::move(highest));
  return highest;
}

/// Turns residues modulo several primes into the number, by the Chinese remainder theorem.
class Remainders {
 public:
  explicit Remainders(const Integer& largest) {
    for (Integer prime = Integer(1) << prime_bits; product_ <= largest; product_ *= prime) {
      mpz_nextprime(raw(prime), raw(prime));
      primes_.push_back(prime);
    }
    for (const Integer& prime : primes_)
      units_.emplace_back(product_ / prime * inverse_modulo(product_ / prime, prime));
  }

  const std::vector<Integer>& primes() const { return primes_; }

  /// The residues lie a window apart.
  const Integer& number(std::span<const std::uint64_t> residues) {
    number_ = 0;
    for (std::size_t i = 0; i < units_.size(); ++i)
      mpz_addmul_ui(raw(number_), raw(units_[i]), residues[i * window_length]);
    return number_ %= product_;
  }

 private:
  Integer product_ = 1;
  std::vector<Integer> primes_;
  /// Each is 1 modulo its own prime, and 0 modulo the others.
  std::vector<Integer> units_;
  Integer number_;
};

}  // namespace

std::map<Integer, Rational>& GeneratingFunction::terms_over(std::span<const std::int64_t> strides) {
  return strides.empty() ? terms : part_with_stride(*this, strides.front()).terms_over(strides.subspan(1));
}

void GeneratingFunction::add(GeneratingFunction other) {
  terms.merge(other.terms);
  for (const auto& [exponent, coefficient] : other.terms) terms[exponent] += coefficient;
  for (GeneratingFunction& part : other.parts) {
    GeneratingFunction& own = part_with_stride(*this, part.stride);
    own.add(std::move(part));
  }
}

std::size_t GeneratingFunction::depth() const {
  std::size_t most = 0;
  for (const GeneratingFunction& part : parts) most = std::max(most, part.depth() + 1);
  return most;
}

void GeneratingFunction::prune() {
  std::erase_if(terms, [](const auto& term) { return term.second.is_zero(); });
  for (GeneratingFunction& part : parts) part.prune();
  std::erase_if(parts,
                [](const GeneratingFunction& part) { return part.terms.empty() && part.parts.empty(); });
}

std::vector<Rational> over_one_less_exp(std::vector<Rational> series, const Integer& rate,
                                        const Context& context) {
  std::vector<Rational> divisor(series.size(), -rate);
  for (std::size_t j = 1; j < divisor.size(); ++j) divisor[j] = divisor[j - 1] * fraction(rate, j + 1);
  return series_quotient(std::move(series), divisor, &context);
}

Integer common_denominator(const std::map<Integer, Rational>& terms) {
  Integer common = 1;
  for (const auto& [exponent, coefficient] : terms)
    mpz_lcm(raw(common), raw(common), mpq_denref(raw(coefficient)));
  return common;
}

Histogram coefficients(const GeneratingFunction& function, const HistogramBounds& bounds,
                       const Integer& largest, const Context& context) {
  const Integer lowest = lowest_power(function, bounds.most);
  const Integer highest = std::min(highest_power(function, lowest), bounds.most);
  const auto length = static_cast<std::size_t>(to_int64(highest - lowest + 1));
  Remainders remainders(largest);
  std::vector<ResidueStream> streams;
  for (const Integer& prime : remainders.primes())
    streams.emplace_back(function, ResidueRange{lowest, length, prime});
  std::vector<std::uint64_t> scratch((function.depth() + 1) * window_length);
  std::vector<std::uint64_t> windows(streams.size() * window_length);
  const bool in_words = streams.size() == 1 && as_int64(lowest) && as_int64(highest);
  const std::uint64_t lowest_word = in_words ? static_cast<std::uint64_t>(to_int64(lowest)) : 0;
  Histogram histogram;
  histogram.attackers.reserve(length);
  histogram.weights.reserve(length);
  for (std::size_t first = 0; first < length; first += window_length) {
    context.throw_if_stopped();
    const std::size_t count = std::min(window_length, length - first);
    std::ranges::fill(windows, 0);
    for (std::size_t i = 0; i < streams.size(); ++i)
      streams[i].add_window(first, std::span(windows).subspan(i * window_length, count), scratch);
    for (std::size_t i = 0; i < count; ++i) {
      if (in_words) {
        if (windows[i] == 0) continue;
        histogram.attackers.push_back(lowest_word + first + i);
        histogram.weights.push_back(windows[i]);
      } else if (const Integer& weight = remainders.number(std::span(windows).subspan(i)); weight > 0) {
        histogram.attackers.push_back(Integer(lowest + (first + i)));
        histogram.weights.push_back(weight);
      }
    }
  }
  return histogram;
}

Cost coefficients_cost(const FunctionSize& size, const HistogramBounds& bounds, const Integer& largest) {
  const double length = approximate(bounds.most - bounds.least + 1);
  const double primes = std::ceil(static_cast<double>(bit_length(largest)) / prime_bits);
  const double each_power = (6 + primes * size.nodes / 4) * seconds_per::word_operation +
                            (primes > 1 ? primes * seconds_per::allocation : 0);
  const double each_prime = 2500 * seconds_per::integer_operation + size.terms * seconds_per::map_operation;
  return {length * each_power + primes * each_prime,
          primes * (length * 16 + size.terms * 24 + size.nodes * 4 * size.largest_stride)};
}

}  // namespace safesquares::polytopes
