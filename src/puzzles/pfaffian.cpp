// Elimination modulo primes, until their product exceeds twice Hadamard's bound. The first row i that is
// left goes with the column j of its first entry a, and Pf A = +-a Pf A', where for the other rows
//
//     A'[k][l] = A[k][l] + (A[j][k] A[i][l] - A[i][k] A[j][l]) / a.
//
// Row i has nothing before j, so this stays within the band.
#include "puzzles/pfaffian.hpp"

#include <boost/integer/mod_inverse.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"

namespace safesquares {
namespace {

using Residue = std::uint64_t;
using WideResidue = __uint128_t;

constexpr unsigned prime_bits = 61;

/// Shoup's way to multiply many residues by one, without dividing.
class ResidueFactor {
 public:
  ResidueFactor(Residue value, Residue prime)
      : value_(value), scaled_(static_cast<Residue>((WideResidue{value} << 64U) / prime)), prime_(prime) {}

  /// Returns sum + this x other.
  Residue times(Residue other, Residue sum = 0) const {
    sum += value_ * other - static_cast<Residue>(WideResidue{scaled_} * other >> 64U) * prime_;
    sum = std::min(sum, sum - prime_);
    return std::min(sum, sum - prime_);
  }

 private:
  Residue value_;
  Residue scaled_;
  Residue prime_;
};

class SkewBand {
 public:
  SkewBand(int size, int width, std::span<const SkewEntry> entries, Residue prime)
      : size_(size),
        width_(width),
        prime_(prime),
        band_(static_cast<std::size_t>(size) * (width + 1)),
        gone_(size) {
    for (const SkewEntry& entry : entries)
      row(entry.row)[entry.column] = (prime + static_cast<Residue>(entry.value)) % prime;
  }

  Residue pfaffian(const Context& context) && {
    Residue product = 1;
    for (int i = 0; i < size_; ++i) {
      if (gone_[i]) continue;
      context.throw_if_stopped();
      std::vector<Term> of_i = take_row(i, i);
      if (of_i.empty()) return 0;
      const auto [j, pivot] = of_i.front();
      of_i.erase(of_i.begin());
      const bool odd = std::count(gone_.begin() + i, gone_.begin() + j, false) % 2 != 0;
      product = ResidueFactor(odd ? prime_ - pivot : pivot, prime_).times(product);
      const ResidueFactor inverse(static_cast<Residue>(boost::integer::mod_inverse(
                                      static_cast<std::int64_t>(pivot), static_cast<std::int64_t>(prime_))),
                                  prime_);
      for (Term& term : of_i) term.value = inverse.times(term.value);
      const std::vector<Term> of_j = take_row(j, i);
      add_products(of_j, of_i);
      for (Term& term : of_i) term.value = prime_ - term.value;
      add_products(of_i, of_j);
    }
    return product;
  }

 private:
  struct Term {
    int index;
    Residue value;
  };

  /// The row is indexed by column, from the diagonal to the edge of the band.
  Residue* row(int index) { return band_.data() + static_cast<std::ptrdiff_t>(index) * width_; }

  /// Removes a row, and gives its entries that are not zero. The rows up to `first` are gone.
  std::vector<Term> take_row(int index, int first) {
    gone_[index] = true;
    std::vector<Term> terms;
    terms.reserve(2 * static_cast<std::size_t>(width_));
    for (int other = first + 1; other < std::min(size_, index + width_ + 1); ++other) {
      if (gone_[other]) continue;
      const Residue value = other > index ? row(index)[other] : row(other)[index];
      if (value != 0) terms.push_back({other, other > index ? value : prime_ - value});
    }
    return terms;
  }

  void add_products(std::span<const Term> rows, std::span<const Term> columns) {
    for (const auto& [k, value] : rows) {
      while (!columns.empty() && columns.front().index <= k) columns = columns.subspan(1);
      if (columns.empty()) return;
      const ResidueFactor factor(value, prime_);
      Residue* const sums = row(k);
      for (const auto& [l, other] : columns) sums[l] = factor.times(other, sums[l]);
    }
  }

  int size_;
  int width_;
  Residue prime_;
  std::vector<Residue> band_;
  std::vector<bool> gone_;
};

}  // namespace

Integer band_pfaffian(int size, std::span<const SkewEntry> entries, const Context& context) {
  int width = 1;
  std::vector<double> squares(static_cast<std::size_t>(size));
  for (const SkewEntry& entry : entries) {
    width = std::max(width, entry.column - entry.row);
    for (const int index : {entry.row, entry.column}) squares[index] += std::pow(entry.value, 2);
  }
  // One bit is for the sign, and one for the rounding of this sum.
  double bits = 2;
  for (const double square : squares) {
    if (square == 0) return 0;
    bits += std::log2(square) / 4;
  }
  std::vector<Residue> primes;
  for (Integer prime = Integer(1) << prime_bits; static_cast<double>(primes.size()) * prime_bits < bits;) {
    mpz_nextprime(raw(prime), raw(prime));
    primes.push_back(prime.convert_to<Residue>());
  }
  std::vector<Residue> residues(primes.size());
  parallel_for(context, primes.size(), [&](std::size_t index) {
    residues[index] = SkewBand(size, width, entries, primes[index]).pfaffian(context);
  });

  Integer value = 0;
  Integer modulus = 1;
  for (std::size_t index = 0; index < primes.size(); ++index) {
    context.throw_if_stopped();
    const Integer prime = primes[index];
    Integer inverse;
    mpz_invert(raw(inverse), raw(modulus), raw(prime));
    value += (prime + residues[index] - value % prime) * inverse % prime * modulus;
    modulus *= prime;
  }
  return 2 * value > modulus ? Integer(value - modulus) : value;
}

}  // namespace safesquares
