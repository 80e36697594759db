// Judges a claimed formula for a limit at every density. A claim that multiplies out to a sum of terms
// c d^m exp(-r d) holds if those are the true terms. An inequality is proven by Taylor models on blocks of
// densities. Any other claim can only be refuted, at some density.
#include <algorithm>

#include "base/integers.hpp"
#include "formulas/formula_text.hpp"
#include "language/tree.hpp"
#include "questions/claims/judge.hpp"
#include "questions/claims/sign_survey.hpp"
#include "questions/derivation.hpp"

namespace safesquares::claims {
namespace {

using polytopes::ExponentialSum;

/// Multiplies an expression out into such terms, where it has that form.
class Expander {
 public:
  Expander(const Expression& expression, int k, const Context& context)
      : tree_(parse_tree(expression.str())), k_(k), context_(&context) {}

  std::optional<ExponentialSum> terms() {
    try {
      return expand(tree_.root);
    } catch (const OtherForm&) {
      return std::nullopt;
    }
  }

 private:
  struct OtherForm : std::exception {};
  using Term = ExponentialSum::Terms::value_type;

  static void require(bool met) {
    if (!met) throw OtherForm();
  }

  static Term lone_term(const ExponentialSum& sum) {
    require(sum.terms().size() == 1);
    return *sum.terms().begin();
  }

  /// Returns c, for a sum that must be c d^power.
  static Rational factor_of(const ExponentialSum& sum, int power) {
    if (sum.terms().empty()) return 0;
    const auto [key, coefficient] = lone_term(sum);
    require(key.first == 0 && key.second == power);
    return coefficient;
  }

  static ExponentialSum inverse(const ExponentialSum& sum) {
    const auto [key, coefficient] = lone_term(sum);
    return {1 / coefficient, -key.second, -key.first};
  }

  /// Counts the work, which also bounds every power of d and every coefficient.
  ExponentialSum product(const ExponentialSum& left, const ExponentialSum& right) {
    constexpr double max_work = 3e7;
    const auto size = [](const ExponentialSum& sum) {
      double words = 1;
      for (const auto& [key, coefficient] : sum.terms())
        words += 1 + static_cast<double>(length_in_bits(coefficient)) / 1000 + std::abs(key.second) / 1000.0;
      return words;
    };
    context_->throw_if_stopped();
    require((work_ += size(left) * size(right)) < max_work);
    return left * right;
  }

  ExponentialSum raised(const syntax::Node& node) {
    constexpr int max_exponent = 5000;
    const ExponentialSum exponent = expand(node.operands[1]);
    if (node.operands[0].operation == syntax::Operation::e) return {1, 0, -factor_of(exponent, 1)};
    const Rational times = factor_of(exponent, 0);
    require(is_whole(times) && abs(times) <= max_exponent);
    const ExponentialSum base = times < 0 ? inverse(expand(node.operands[0])) : expand(node.operands[0]);
    ExponentialSum result(1, 0, 0);
    for (int done = 0; done < abs(times); ++done) result = product(result, base);
    return result;
  }

  /// Gives the argument of a factorial or a binomial, which must be a small whole number.
  int whole_argument(const syntax::Node& node) {
    constexpr int max_argument = 10'000;
    const Rational value = factor_of(expand(node), 0);
    require(is_whole(value) && value >= 0 && value <= max_argument);
    return numerator(value).convert_to<int>();
  }

  ExponentialSum expand(const syntax::Node& node) {
    using enum syntax::Operation;
    ExponentialSum result;
    switch (node.operation) {
      case literal:
        require(tree_.literals[node.index].exponent == 0);
        result.add(tree_.literals[node.index].digits, 0, 0);
        return result;
      case variable:
        if (tree_.variables[node.index].name == "k") return {k_, 0, 0};
        require(tree_.variables[node.index].name == "d");
        return {1, 1, 0};
      case negate:
        return product({-1, 0, 0}, expand(node.operands[0]));
      case reciprocal:
        return inverse(expand(node.operands[0]));
      case exp:
        return {1, 0, -factor_of(expand(node.operands[0]), 1)};
      case power:
        return raised(node);
      case factorial:
        return {safesquares::factorial(whole_argument(node.operands[0])), 0, 0};
      case binomial:
        result.add(safesquares::binomial(whole_argument(node.operands[0]), whole_argument(node.operands[1])),
                   0, 0);
        return result;
      case add:
        for (const syntax::Node& operand : node.operands) result += expand(operand);
        return result;
      case multiply:
        result.add(1, 0, 0);
        for (const syntax::Node& operand : node.operands) result = product(result, expand(operand));
        return result;
      default:
        throw OtherForm();
    }
  }

  Expression::Tree tree_;
  int k_;
  const Context* context_;
  double work_ = 0;
};

Judgement judge_at_density(const std::vector<ClaimedValue>& values, const Claim& claim, Question question,
                           const Rational& d, const JudgeOptions& options, const Context& context) {
  question.d = d;
  const ClaimAccuracy accuracy = accuracy_of(values, options.digits);
  return Case(plan_true_value(*claim.quantity, question, accuracy, context).run(context), question.bindings(),
              "d = " + d.str(), options.tolerance, context)
      .judge(values);
}

struct DensitySurvey {
  bool proven = true;
  std::optional<Rational> failure = {};
};

/// Blocks have whole ends, so a real n >= w stands for the densities c w/n up to a small c, and for c n/w
/// past it.
DensitySurvey survey_densities(const std::string& truth, const ClaimedValue& value, int k,
                               const std::optional<Rational>& largest, const Context& context) {
  const Integer w = power(10, 9);
  const Integer parts = ceil_of(8 * largest.value_or(1));
  const Rational c = largest.value_or(1) / parts;
  const syntax::Tree left = parse_tree(truth);
  const syntax::Tree right = parse_tree(value.expression.str());
  DensitySurvey result;
  double seconds = seconds_for_proof(context);
  for (const bool small : {true, false}) {
    const Rational factor = small ? Rational(c * w) : Rational(c / w);
    const Block block{{w, small || !largest ? std::nullopt : std::optional<Integer>(parts * w)}, 0};
    const auto difference = [&](syntax::TaylorArithmetic& models) {
      const syntax::ModelBindings density{{"d", syntax::TaylorArithmetic::term(factor, {0, small ? 1 : -1})}};
      return models.subtract(model_of(left, density, {}, models),
                             model_of(right, density, {{"k", k}}, models));
    };
    SignSurvey survey{{block}};
    for (int level = 0; level < survey_levels && !survey.gaps.empty(); ++level) {
      survey = survey_sign(difference, value.sign, survey.gaps, level, seconds, context);
      if (const auto& n = survey.failure)
        return {false, small ? Rational(factor / *n) : Rational(factor * *n)};
    }
    result.proven = result.proven && survey.gaps.empty();
  }
  return result;
}

/// The densities 1, 1/2, 1/3 and so on suit every piece.
Judgement judge_some_densities(const std::vector<ClaimedValue>& values, const Claim& claim,
                               const Question& question, const JudgeOptions& options,
                               const Context& context) {
  constexpr int densities = 8;
  Judgement judgement;
  for (int part = 1; part <= densities && judgement.verdict == ClaimVerdict::holds; ++part) {
    const Rational d = std::min(Rational(1), claim.largest_density.value_or(1)) / part;
    judgement = judge_at_density(values, claim, question, d, options, context);
  }
  if (judgement.verdict != ClaimVerdict::holds) return judgement;
  judgement.verdict = ClaimVerdict::undecided;
  judgement.remark = "it holds so far, but is not proven for every d";
  return judgement;
}

Judgement judge_formula_in_d(const Claim& claim, const Question& question, const JudgeOptions& options,
                             const Context& context) {
  std::optional<ExponentialSum> truth;
  try {
    truth = execute(plan_formula_in_d(*claim.quantity, question, context), context, "the formula");
  } catch (const InputError&) {
    // Without the true terms, the claim can still be refuted.
  }
  return judge_readings(claim.values, [&](const std::vector<ClaimedValue>& values) -> Judgement {
    if (!truth) return judge_some_densities(values, claim, question, options, context);
    const std::string text = formulas::text_in_d(*truth, context);
    // A claim that names no largest density is about all those that have a limit.
    std::optional<Rational> largest = largest_density(question);
    for (const ClaimedValue& value : values) {
      if (admits(value.sign, 0) && Expander(value.expression, question.k, context).terms() == truth) continue;
      Judgement sampled = judge_some_densities(values, claim, question, options, context);
      if (value.sign == Sign::equal || sampled.verdict == ClaimVerdict::fails) return sampled;
      if (claim.largest_density && (!largest || claim.largest_density < largest))
        largest = claim.largest_density;
      const DensitySurvey survey = survey_densities(text, value, question.k, largest, context);
      if (survey.proven) continue;
      if (!survey.failure) return sampled;
      return {ClaimVerdict::fails, Field::formula(text), "d = " + survey.failure->str()};
    }
    const Field formula = Field::formula(text);
    if (!largest) return {ClaimVerdict::holds, formula, "", "proven for every d"};
    if (claim.largest_density > largest)
      return {ClaimVerdict::fails, formula, "", "there is no limit for d > " + largest->str()};
    return {ClaimVerdict::holds, formula, "", "proven for d <= " + largest->str()};
  });
}

}  // namespace

Judgement judge_every_density(const Claim& claim, const JudgeOptions& options, const Context& context) {
  return worst_over(claim.cases(context), [&](const Question& question) {
    return judge_formula_in_d(claim, question, options, context);
  });
}

}  // namespace safesquares::claims
