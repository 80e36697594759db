// The true values of the questions that a claim asks of each side of an open range.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "questions/claims/judge.hpp"
#include "questions/claims/known_formulas.hpp"

namespace safesquares::claims {

/// One question of a claim, on one board.
struct SideCase {
  Value truth;
  DigitsToTry digits;
  Bindings bindings;
  std::string label;
};

class TrueSides {
 public:
  TrueSides(const Claim& claim, const JudgeOptions& options, const Context& context);

  struct Derived {
    std::shared_ptr<const TrueFormula> formula;
    Bindings bindings;
    std::string label;
    DigitsToTry digits;
  };

  /// One for each question, or else none, and then `lack` says why.
  const std::vector<Derived>& formulas() const { return formulas_; }
  const std::string& lack() const { return lack_; }

  /// Takes the work from `seconds`. Empty where that does not suffice.
  std::vector<SideCase> at(const Integer& n, double& seconds) const;

 private:
  std::vector<SideCase> computed_at(const Integer& n, double& seconds) const;

  const Claim* claim_;
  ClaimAccuracy accuracy_;
  const Context* context_;
  std::vector<Derived> formulas_;
  std::string lack_;
};

}  // namespace safesquares::claims
