// Judges a claim over all of its cases.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "questions/claims/claim.hpp"
#include "questions/claims/comparison.hpp"

namespace safesquares::claims {

class KnownFormulas;

struct JudgeOptions {
  /// Decimals are shown to this many digits or more.
  std::optional<int> digits = {};
  /// An approximate claim may be off by this share of the true value.
  Rational tolerance = 0;
  /// Where set, the rows of a file share the formulas that they derive.
  std::shared_ptr<KnownFormulas> formulas = {};
};

struct Judgement {
  ClaimVerdict verdict = ClaimVerdict::holds;
  /// The true value in the first case that fails, else the first that is undecided, else the last.
  Field value;
  /// That case, as "n = 3"; empty if the claim has only one.
  std::string label;
  /// How many cases hold, or why the claim is undecided.
  std::string remark;
  /// Where a long decimal fails in this case: it is off by less than 10^-close_digits of the true value.
  std::optional<int> close_digits;
  /// Where a formula fails in this case: it would hold if k were the side.
  bool takes_k_for_side = false;

  /// As "1/21", "13 at n = 3" or "0.11584 (5 digits agree)".
  std::string computed() const;
};

/// Keeps the first case that fails, else the first that is undecided, else the last.
inline void keep_worse(Judgement& worst, Judgement next) {
  if (next.verdict > worst.verdict || worst.verdict == ClaimVerdict::holds) worst = std::move(next);
}

/// Checks every case of the claim, which must outlive the plan.
Plan<Judgement> plan_judgement(const Claim& claim, const JudgeOptions& options, const Context& context);

/// Judges claimed values against a value that was already computed.
Judgement judge_answer(const std::vector<ClaimedValue>& claimed, const Quantity& quantity,
                       const Question& question, const Value& value, const JudgeOptions& options,
                       const Context& context);

}  // namespace safesquares::claims
