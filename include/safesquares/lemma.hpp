#pragma once

#include <optional>

#include "safesquares/context.hpp"
#include "safesquares/decimal.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// The paper's Lemma 2.1: C(n^k - a n^m + b n^(k-c), d n^(k-m)) / C(n^k, d n^(k-m)) tends to exp(-da).
/// It asks that k, m, a, c and d be positive, and that k > m > k - c.
struct LemmaParameters {
  int k = 2;
  int m = 1;
  Rational a = 1;
  Integer b = 0;
  int c = 2;
  Rational d = 1;
};

struct LemmaValues {
  /// The ratio.
  Decimal decimal;
  /// The bounds (2.4). They are empty unless the attacked cells and the pieces fit on the board together.
  std::optional<Decimal> lower;
  std::optional<Decimal> upper;
  Decimal limit;
  /// The ratio minus the limit.
  Decimal error;
};

/// The lemma's ratio at one n. Throws `InputError`, naming the condition, for parameters outside the lemma
/// and for an n at which a term is not whole or does not fit on the board.
Rational lemma_ratio(const LemmaParameters& parameters, const Integer& n, const Context& context = {});

/// The same to `digits` proven digits, with its bounds and limit, even where the fraction is too long.
LemmaValues lemma(const LemmaParameters& parameters, const Integer& n, int digits = default_digits,
                  const Context& context = {});

}  // namespace safesquares
