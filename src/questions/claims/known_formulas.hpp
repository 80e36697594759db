// The true formulas behind open ranges. A file often has a row for each class of one formula.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "questions/claims/claim.hpp"
#include "safesquares/formula.hpp"

namespace safesquares::claims {

struct TrueFormula {
  /// Empty where none is proven, and then `lack` says why.
  std::vector<FormulaRow> rows;
  std::string lack;
  /// Over all the rows.
  QuasiPolynomialShape shape;
};

/// Safe to use from several threads.
class KnownFormulas {
 public:
  std::shared_ptr<const TrueFormula> of(const Claim& claim, const Question& question, const Context& context);

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const TrueFormula>> known_;
};

}  // namespace safesquares::claims
