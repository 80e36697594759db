// The limits where every cell has the same attackers, alpha in the units of N/p at density 1: rooks, and the
// pieces on a torus. The mean tends to exp(-d alpha), as in the paper's Lemma 2.1.
#include "limits/limit_methods.hpp"
#include "polytopes/rays.hpp"

namespace safesquares {
namespace {

/// This is the formula of rider_limit.cpp with a constant w. The crossings then cancel against the last term,
/// but for -d^2 (c l w)^2 for each line.
polytopes::ExponentialSum uniform_variance(const LeadingPart& part) {
  const Rational both = 2 * part.uniform_attackers();
  polytopes::ExponentialSum sum;
  for (const UniformLines& line : part.lines) {
    for (const auto& [overlap, shifts] : polytopes::overlap_shares(line.multiples)) {
      const Rational weight = line.count * line.size * shifts;
      sum.add(weight, 1, both - overlap * line.size);
      sum.add(-weight, 1, both);
      sum.add(-weight * overlap * line.size, 2, both);
    }
  }
  return sum;
}

}  // namespace

Plan<polytopes::ExponentialSum> plan_uniform_formula(const Family& /*family*/, const LeadingPart& part,
                                                     LimitOf of, const Context& /*context*/) {
  const polytopes::ExponentialSum sum = of == LimitOf::mean
                                            ? polytopes::ExponentialSum(1, 0, part.uniform_attackers())
                                            : uniform_variance(part);
  return {"closed-form", {}, [sum](const Context&) { return sum; }};
}

}  // namespace safesquares
