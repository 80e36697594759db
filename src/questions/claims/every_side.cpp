// Past both thresholds, on each class modulo both periods, the claim and the truth are quotients of
// polynomials of known degrees. Two such that agree at more points than the degree of their cross difference
// are equal. So trying the sides up to a known one is a proof. Without that, trying them can only refute.
#include "questions/claims/every_side.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "questions/claims/one_case.hpp"
#include "questions/claims/true_sides.hpp"
#include "questions/derivation.hpp"

namespace safesquares::claims {
namespace {

// Work is counted, not timed.
/// For a search that may find nothing.
constexpr double search_seconds = 2;
constexpr int most_searched_sides = 1000;
/// For sides that are known to end in a proof, or in the first failure.
constexpr double settling_seconds = 120;
/// Looking for a failure at far sides.
constexpr int most_doublings = 256;
constexpr double slowest_probe_seconds = 0.02;

/// Settles one reading of a claim. Sides are known by their place in the range, from 0.
class SideSearch {
 public:
  SideSearch(const TrueSides& truth, const OpenRange& range, const std::vector<ClaimedValue>& values,
             const JudgeOptions& options, const Context& context)
      : truth_(&truth), range_(&range), values_(&values), tolerance_(options.tolerance), context_(&context) {}

  Judgement settle() {
    const std::optional<Integer> needed = sides_for_proof();
    if (scan(std::min<Integer>(needed.value_or(most_searched_sides), most_searched_sides), search_seconds))
      return failure(next_, "");
    if (needed && next_ >= *needed && !doubt_) return proof();

    const std::optional<Integer> failing = truth_->formulas().empty() ? std::nullopt : probe(needed);
    const std::optional<Integer> end = failing ? std::optional(*failing + 1) : needed;
    const bool in_reach = end && (context_->force() || approximate(*end) * seconds_each_ <= settling_seconds);
    if (in_reach && scan(*end, context_->force() ? 1e300 : 2 * settling_seconds)) return failure(next_, "");
    if (failing) return failure(*failing, "it may fail for a smaller n too");
    if (needed && next_ >= *needed && !doubt_) return proof();
    return undecided(needed);
  }

 private:
  Integer side(const Integer& place) const { return range_->first + place * range_->step; }
  Integer place_from(const Integer& n) const {
    return std::max<Integer>(0, (n - range_->first + range_->step - 1) / range_->step);
  }

  std::optional<Integer> sides_for_proof() {
    if (truth_->formulas().empty()) return std::nullopt;
    Integer needed = 1;
    for (const TrueSides::Derived& derived : truth_->formulas()) {
      const QuasiPolynomialShape& known = derived.formula->shape;
      for (const ClaimedValue& value : *values_) {
        const auto claimed =
            value.approximation ? std::nullopt : value.expression.shape_in("n", derived.bindings, *context_);
        if (!claimed) return std::nullopt;
        const Integer period = lcm(lcm(known.period, claimed->period), range_->step);
        const int degree = std::max(known.numerator_degree + claimed->denominator_degree,
                                    known.denominator_degree + claimed->numerator_degree);
        const Integer settled = place_from(std::max(known.from, claimed->from));
        needed = std::max(needed, settled + period / range_->step * (degree + 1));
        for (int more = 0; more <= degree; ++more) suspects_.push_back(settled + more);
        for (const Integer& threshold : claimed->thresholds)
          suspects_.insert(suspects_.end(), {place_from(threshold) - 1, place_from(threshold)});
        suspects_.push_back(place_from(period * (side(settled) / period + 1)));
      }
    }
    return needed;
  }

  /// Empty where the truth is out of reach.
  std::optional<ClaimVerdict> verdict_at(const Integer& place, double& seconds) const {
    const std::vector<SideCase> cases = truth_->at(side(place), seconds);
    if (cases.empty()) return std::nullopt;
    ClaimVerdict worst = ClaimVerdict::holds;
    for (const SideCase& each : cases) {
      Comparison comparison(each.truth, each.digits, tolerance_, *context_);
      for (const ClaimedValue& value : *values_)
        worst = std::max(worst, verdict_if_defined(comparison, value, each.bindings));
    }
    return worst;
  }

  /// The work of the claimed formulas at one side.
  double seconds_at(const Integer& place) const {
    constexpr double seconds_to_compare = 4e-6;
    double seconds = 0;
    double allowed = slowest_probe_seconds;
    for (const SideCase& each : truth_->at(side(place), allowed)) {
      for (const ClaimedValue& value : *values_) {
        seconds += seconds_to_compare;
        try {
          if (!value.approximation) seconds += value.expression.seconds_to_evaluate(each.bindings, *context_);
        } catch (const InputError&) {
          continue;
        } catch (const TooLargeError&) {
          return search_seconds;
        }
      }
    }
    return seconds;
  }

  /// Goes on towards the end. Returns whether the side at `next_` fails.
  bool scan(const Integer& end, double seconds) {
    for (; next_ < end && (seconds > 0 || next_ == 0); ++next_) {
      const std::optional<ClaimVerdict> verdict = verdict_at(next_, seconds);
      if (verdict == ClaimVerdict::fails) return true;
      if (!verdict) break;
      if (verdict == ClaimVerdict::undecided && !doubt_) doubt_ = next_;
      if ((next_ & (next_ + 1)) == 0) seconds_each_ = std::max(seconds_each_, seconds_at(next_));
      seconds -= seconds_each_;
    }
    return false;
  }

  bool fails_at(const Integer& place) const {
    double seconds = slowest_probe_seconds;
    return verdict_at(place, seconds) == ClaimVerdict::fails;
  }

  /// A far side that fails while the one before it does not.
  std::optional<Integer> probe(const std::optional<Integer>& needed) const {
    std::vector<Integer> places = suspects_;
    for (int doubling = 1; doubling <= most_doublings; ++doubling)
      places.push_back((next_ << doubling) + doubling);
    if (needed) places.push_back(*needed);
    std::ranges::sort(places);
    Integer low = next_ - 1;
    for (Integer high : places) {
      if (high <= low) continue;
      if (seconds_at(high) > slowest_probe_seconds) break;
      if (!fails_at(high)) {
        low = high;
        continue;
      }
      while (high - low > 1) {
        const Integer middle = (low + high) / 2;
        (fails_at(middle) ? high : low) = middle;
      }
      return high;
    }
    return std::nullopt;
  }

  /// The worst case at a side that has been tried.
  Judgement judgement_at(const Integer& place) const {
    double unlimited = 1e300;
    Judgement worst;
    for (const SideCase& each : truth_->at(side(place), unlimited)) {
      const std::string label = (each.label.empty() ? "" : each.label + ", ") + "n = " + to_text(side(place));
      Comparison comparison(each.truth, each.digits, tolerance_, *context_);
      Judgement own;
      try {
        own = judge_case(*values_, comparison, each.bindings, label);
      } catch (const InputError&) {
        own = {ClaimVerdict::fails,
               comparison.shown(true, each.digits.first),
               label,
               "the formula has no value there",
               {},
               false};
      } catch (const TooLargeError&) {
        own = {ClaimVerdict::undecided,
               comparison.shown(true, each.digits.first),
               label,
               "the formula is too large there",
               {},
               false};
      }
      keep_worse(worst, std::move(own));
    }
    return worst;
  }

  Judgement failure(const Integer& place, const std::string& remark) const {
    Judgement judgement = judgement_at(place);
    judgement.remark += (judgement.remark.empty() || remark.empty() ? "" : "; ") + remark;
    return judgement;
  }

  Judgement proof() const {
    const TrueSides::Derived& last = truth_->formulas().back();
    const std::vector<FormulaRow>& rows = last.formula->rows;
    const FormulaRow& row = row_for(rows, range_->first);
    Judgement judgement;
    if (range_->step % rows.size() == 0 && row.from <= range_->first) {
      judgement.value = Field::formula(row.text);
      judgement.label = last.label;
    } else {
      judgement = judgement_at(next_ - 1);
    }
    judgement.remark = "proven for every n";
    return judgement;
  }

  Judgement undecided(const std::optional<Integer>& needed) const {
    if (doubt_) return judgement_at(*doubt_);
    Judgement judgement = judgement_at(0);
    judgement.verdict = ClaimVerdict::undecided;
    std::string reason = truth_->lack();
    if (reason.empty()) {
      reason = needed ? fmt::format("a proof would take {} sides", brief(*needed))
                      : "the claim is not known to be an exact quotient of quasi-polynomials";
    }
    judgement.remark = fmt::format("it holds up to n = {}, but {}", to_text(side(next_ - 1)),
                                   reason.substr(0, reason.find(';')));
    return judgement;
  }

  const TrueSides* truth_;
  const OpenRange* range_;
  const std::vector<ClaimedValue>* values_;
  Rational tolerance_;
  const Context* context_;
  /// No side before this place fails, and all but `doubt_` and later ones hold.
  Integer next_ = 0;
  std::optional<Integer> doubt_;
  double seconds_each_ = 0;
  /// Places where the claim's own form suggests a change.
  std::vector<Integer> suspects_;
};

}  // namespace

Judgement judge_every_side(const Claim& claim, const JudgeOptions& options, const Context& context) {
  const TrueSides truth(claim, options, context);
  return judge_readings(claim.values, [&](const std::vector<ClaimedValue>& values) {
    return SideSearch(truth, *claim.open, values, options, context).settle();
  });
}

}  // namespace safesquares::claims
