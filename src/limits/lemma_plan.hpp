// Lemma 2.1's ratio is R(a n^m - b n^(k-c)), for d n^(k-m) pieces on n^k cells.
#pragma once

#include "base/plan.hpp"
#include "safesquares/lemma.hpp"

namespace safesquares {

/// Both throw `InputError` unless the parameters and n meet the conditions of the lemma.
Plan<Rational> plan_lemma_ratio(const LemmaParameters& parameters, const Integer& n, const Context& context);
Plan<LemmaValues> plan_lemma(const LemmaParameters& parameters, const Integer& n, int digits);

}  // namespace safesquares
