// Binary splitting over R(a+1)/R(a) = (N-p-a)/(N-a), for pieces on distinct cells.
#include <algorithm>
#include <array>

#include "base/integers.hpp"
#include "expectation/sum_steps.hpp"

namespace safesquares {
namespace {

/// Says which products a node's parent will use. The outer spines of the tree skip their largest ones.
struct WantedProducts {
  bool top;
  bool bottom;
};

/// Hands out x, x-1, x-2, ... in products.
class Countdown {
 public:
  explicit Countdown(Integer start) : start_(std::move(start)), fits_word_(bit_length(start_) <= 64) {}

  Integer product(std::uint64_t offset, std::uint64_t count, const Context& context) const {
    return falling_factorial(start_ - offset, count, context);
  }

  /// Multiplies each target by the `count` numbers from x - offset down, which are few.
  template <typename... Targets>
  void multiply(std::uint64_t offset, std::uint64_t count, Targets&... targets) const {
    if (!fits_word_) {
      const Integer factor = falling_factorial(start_ - offset, count);
      ((targets *= factor), ...);
      return;
    }
    for (std::uint64_t next = mpz_get_ui(raw(start_)) - offset; count > 0;) {
      std::uint64_t word = 1;
      for (std::uint64_t longer = 0; count > 0 && !__builtin_mul_overflow(word, next, &longer);
           --count, --next)
        word = longer;
      (mpz_mul_ui(raw(targets), raw(targets), word), ...);
    }
  }

 private:
  Integer start_;
  bool fits_word_;
};

class Splitter {
 public:
  Splitter(const Histogram& histogram, std::size_t first, std::size_t last, const PlacementLaw& law,
           const Context& context)
      : histogram_(histogram),
        context_(context),
        last_(last),
        origin_(histogram.attackers.limbs(first)[0]),
        factor_bits_(bit_length(law.cells)),
        tops_(law.cells - histogram.attackers[first] - law.pieces),
        bottoms_(law.cells - histogram.attackers[first]) {}

  /// Sums the entries from `begin` up to `end`, and the steps to entry `end` where there is one.
  SplitRun run(std::size_t begin, std::size_t end, WantedProducts wanted) const {
    const std::uint64_t steps = offset(end) - offset(begin);
    if (steps <= threshold::leaf_steps) return leaf(begin, end);
    if (end - begin == 1) return gap(begin, steps, wanted);

    const std::size_t middle = halfway(begin, end);
    SplitRun left;
    SplitRun right;
    const bool large = steps > threshold::parallel_bits / factor_bits_;
    const WantedProducts of_left{true, wanted.bottom};
    const WantedProducts of_right{wanted.top, true};
    run_all(
        large, context_, [&] { left = run(begin, middle, of_left); },
        [&] { right = run(middle, end, of_right); });
    SplitRun both;
    run_all(
        large, context_, [&] { left.sum *= right.bottom; }, [&] { right.sum *= left.top; },
        [&] {
          if (wanted.top) both.top = left.top * right.top;
        },
        [&] {
          if (wanted.bottom) both.bottom = left.bottom * right.bottom;
        });
    both.sum = std::move(left.sum += right.sum);
    return both;
  }

 private:
  /// The run spans less than a word, so the lowest limbs tell the difference.
  std::uint64_t offset(std::size_t entry) const {
    return histogram_.attackers.limbs(std::min(entry, last_))[0] - origin_;
  }

  /// Splits the steps evenly, however the entries lie among them.
  std::size_t halfway(std::size_t begin, std::size_t end) const {
    const std::uint64_t target = offset(begin) + (offset(end) - offset(begin)) / 2;
    std::size_t low = begin + 1;
    for (std::size_t high = end - 1; low < high;) {
      const std::size_t middle = low + (high - low) / 2;
      if (offset(middle) < target) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  SplitRun leaf(std::size_t begin, std::size_t end) const {
    SplitRun run;
    const std::uint64_t bits =
        (offset(end) - offset(begin)) * factor_bits_ + 64 * (histogram_.weights.width() + 2);
    for (Integer* part : std::array{&run.top, &run.bottom, &run.sum}) mpz_realloc2(raw(*part), bits);
    mpz_t weight;
    for (std::size_t entry = begin; entry < end; ++entry) {
      mpz_addmul(raw(run.sum), raw(run.top), histogram_.weights.view(entry, weight));
      const std::uint64_t steps = offset(entry + 1) - offset(entry);
      tops_.multiply(offset(entry), steps, run.top);
      bottoms_.multiply(offset(entry), steps, run.bottom, run.sum);
    }
    return run;
  }

  SplitRun gap(std::size_t entry, std::uint64_t steps, WantedProducts wanted) const {
    SplitRun run;
    if (wanted.top) run.top = tops_.product(offset(entry), steps, context_);
    run.bottom = bottoms_.product(offset(entry), steps, context_);
    run.sum = histogram_.weights[entry] * run.bottom;
    return run;
  }

  const Histogram& histogram_;
  const Context& context_;
  std::size_t last_;
  std::uint64_t origin_;
  std::size_t factor_bits_;
  Countdown tops_;
  Countdown bottoms_;
};

}  // namespace

SplitRun split_run(const Histogram& histogram, std::size_t first, std::size_t last, const PlacementLaw& law,
                   bool with_products, const Context& context) {
  return Splitter(histogram, first, last, law, context).run(first, last + 1, {with_products, with_products});
}

}  // namespace safesquares
