// A node t of the last axis merges the last two vertices into (1 - t) v_(k-1) + t v_k. That leaves a simplex
// of one dimension less, whose Bernstein coefficients are averages of runs of the old ones. After k merges
// one coefficient is left: the value at a point.
#include "limits/cubature/product_rule.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <type_traits>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "limits/cubature/gauss_rule.hpp"

namespace safesquares::cubature {
namespace {

/// Smaller rules, by points times limbs squared, are not worth sharing between threads.
constexpr double least_shared_work = 1e5;

constexpr std::size_t triangular(std::size_t n) { return n * (n + 1) / 2; }

void list_last_powers(int earlier_vertices, int degree, std::vector<int>& powers) {
  if (earlier_vertices == 0) {
    powers.push_back(degree);
    return;
  }
  for (int left = 0; left <= degree; ++left) list_last_powers(earlier_vertices - 1, left, powers);
}

struct RuleTables {
  std::vector<const ProductRules::Axis*> axes;
  const std::vector<std::vector<int>>& last_powers;
  const FixedExp& exponential;
  int scale;
  int power;
  std::size_t degree;
};

/// One thread's nested loops over the nodes of the axes, from the last axis down.
template <typename Arithmetic>
class Descent {
 public:
  Descent(Arithmetic arithmetic, const RuleTables& tables, const Context& context)
      : arithmetic_(std::move(arithmetic)),
        tables_(tables),
        context_(context),
        scratch_(5, arithmetic_.limbs()) {
    for (const std::vector<int>& powers : tables.last_powers) {
      merged_.emplace_back(powers.size(), arithmetic_.limbs());
    }
  }

  /// Adds the weighted terms of the axis's nodes first .. end - 1 to the sum.
  void add_nodes(std::size_t axis, std::size_t first, std::size_t end, const Limb* coefficients, Limb* sum) {
    if (axis == 0)
      return tables_.power > 0 ? add_segment<true>(coefficients, sum) : add_segment<false>(coefficients, sum);
    context_.throw_if_stopped();
    const std::size_t limbs = arithmetic_.limbs();
    const ProductRules::Axis& rule = *tables_.axes[axis];
    for (std::size_t node = first; node < end; ++node) {
      const Limb* basis = rule.basis[node * triangular(tables_.degree + 1)];
      const Limb* run = coefficients;
      Limb* merged = merged_[axis][0];
      for (const int power : tables_.last_powers[axis]) {
        average(merged, run, basis + triangular(power) * limbs, power + 1);
        run += (power + 1) * limbs;
        merged += limbs;
      }
      Limb* inner = inner_sums_[axis];
      std::fill_n(inner, limbs, 0);
      add_nodes(axis - 1, 0, tables_.axes[axis - 1]->weights.size(), merged_[axis][0], inner);
      arithmetic_.multiply_add(sum, inner, rule.weights[node], sum);
    }
  }

 private:
  /// Room for a few numbers, on the stack when their size is fixed so that they can stay in registers.
  template <std::size_t count>
  auto local_numbers() {
    if constexpr (std::is_empty_v<Arithmetic>) {
      return std::array<Limb, count * Arithmetic::limbs()>{};
    } else {
      return std::span<Limb>(scratch_[0], count * arithmetic_.limbs());
    }
  }

  void average(Limb* out, const Limb* values, const Limb* weights, std::size_t count) {
    const std::size_t limbs = arithmetic_.limbs();
    auto total = local_numbers<1>();
    std::ranges::fill(total, 0);
    for (std::size_t j = 0; j < count; ++j) {
      arithmetic_.multiply_add(total.data(), values + j * limbs, weights + j * limbs, total.data());
    }
    for (std::size_t i = 0; i < limbs; ++i) out[i] = total[i];
  }

  template <bool with_power>
  void add_segment(const Limb* coefficients, Limb* sum) {
    const std::size_t limbs = arithmetic_.limbs();
    const std::size_t terms = tables_.degree + 1;
    const ProductRules::Axis& rule = *tables_.axes[0];
    const std::size_t points = rule.weights.size();
    auto numbers = local_numbers<5>();
    Limb* x = numbers.data();
    Limb* y = x + 3 * limbs;
    const Limb* zero = y + limbs;
    for (std::size_t node = 0; node < points; ++node) {
      const Limb* basis = rule.basis[0] + (node * triangular(terms) + triangular(terms - 1)) * limbs;
      if constexpr (with_power) average(y, coefficients + terms * limbs, basis, terms);
      average(x, coefficients, basis, terms);
      tables_.exponential.evaluate(arithmetic_, x, tables_.scale, x + limbs);
      for (int left = with_power ? tables_.power : 0; left > 0; left /= 2) {
        if (left % 2 == 1) arithmetic_.multiply_add(x, x, y, zero);
        if (left > 1) arithmetic_.multiply_add(y, y, y, zero);
      }
      arithmetic_.multiply_add(sum, x, rule.weights[0] + node * limbs, sum);
    }
  }

  Arithmetic arithmetic_;
  const RuleTables& tables_;
  const Context& context_;
  FixedArray scratch_;
  FixedArray inner_sums_{tables_.axes.size(), arithmetic_.limbs()};
  std::vector<FixedArray> merged_;
};

}  // namespace

// docs/hyper-limits.md counts the units.
Integer rounding_shortfall(const RuleShape& shape, std::size_t limbs) {
  const std::size_t k = shape.points.size();
  const int term = stored_shortfall + product_shortfall;
  return (Integer(1 + term * k * k) << shape.scale) + FixedExp::shortfall(limbs, shape.scale) +
         Integer(shape.power) * (1 + term * k * k + product_shortfall) +
         term * std::accumulate(shape.points.begin(), shape.points.end(), Integer(0));
}

ProductRules::ProductRules(int k, int degree, bool with_power) : k_(k), degree_(degree), last_powers_(k) {
  // The coefficients of y follow those of x, and are merged in the same way.
  for (int form = 0; form < (with_power ? 2 : 1); ++form) {
    for (int index = 0; index < k; ++index) list_last_powers(index, degree, last_powers_[index]);
  }
}

const ProductRules::Axis& ProductRules::axis(int index, int points, std::size_t limbs,
                                             const Context& context) {
  const std::scoped_lock lock(mutex_);
  const std::tuple key(index, points, limbs);
  if (const auto known = axes_.find(key); known != axes_.end()) return known->second;

  const GaussRule rule = gauss_rule(k_ - index, points, static_cast<Precision>(limb_bits * limbs), context);
  Axis made{.weights = FixedArray(points, limbs),
            .basis = FixedArray(points * triangular(degree_ + 1), limbs)};
  std::size_t next = 0;
  for (int node = 0; node < points; ++node) {
    made.weights.set(node, rule.weights[node]);
    const Interval& t = rule.nodes[node];
    const Interval complement = Interval(1, t.precision()) - t;
    for (int degree = 0; degree <= degree_; ++degree) {
      for (int j = 0; j <= degree; ++j) {
        Interval value = pow(t, j) * pow(complement, degree - j);
        made.basis.set(next++, value *= binomial(degree, j));
      }
    }
  }
  return axes_.emplace(key, std::move(made)).first->second;
}

const FixedExp& ProductRules::exponential(std::size_t limbs) {
  const std::scoped_lock lock(mutex_);
  return exponentials_.try_emplace(limbs, limbs).first->second;
}

Integer ProductRules::apply(const RuleShape& shape, const FixedArray& coefficients, const Context& context) {
  const std::size_t limbs = coefficients.limbs();
  RuleTables tables{.axes = {},
                    .last_powers = last_powers_,
                    .exponential = exponential(limbs),
                    .scale = shape.scale,
                    .power = shape.power,
                    .degree = static_cast<std::size_t>(degree_)};
  auto work = static_cast<double>(limbs * limbs);
  for (int index = 0; index < k_; ++index) {
    tables.axes.push_back(&axis(index, shape.points[index], limbs, context));
    work *= shape.points[index];
  }

  // Sums of units are exact, so the way they are split changes nothing.
  const std::size_t nodes = shape.points.back();
  FixedArray sums(work < least_shared_work ? 1 : nodes, limbs);
  parallel_for(context, sums.size(), [&](std::size_t task) {
    const std::size_t each = nodes / sums.size();
    const auto descend = [&](auto arithmetic) {
      Descent(std::move(arithmetic), tables, context)
          .add_nodes(k_ - 1, task * each, (task + 1) * each, coefficients[0], sums[task]);
    };
    if (limbs == 1) descend(OneLimb{});
    if (limbs == 2) descend(TwoLimbs{});
    if (limbs > 2) descend(ManyLimbs(limbs));
  });
  Integer total;
  for (std::size_t task = 0; task < sums.size(); ++task) total += sums.units(task);
  return total;
}

}  // namespace safesquares::cubature
