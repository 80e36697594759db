// The limit of the mean for an army whose counts grow with n, and for a coin-toss board. One kind alone has
// the limit of its density.
//
// In a mixed army riders number about N/n, so those on a ray of n x l cells are a Poisson process, and the
// chance that the ray is harmless is a sum of terms c exp(-r l). The limit is the mean over the box of the
// product over the rays. Leapers attack only if they number about N, and then give a constant factor. For the
// cells with j attacks the limit is kept as a function of a factor on all counts, and thinned.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <span>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/text.hpp"
#include "base/unit_costs.hpp"
#include "board/lines.hpp"
#include "board/model_rules.hpp"
#include "language/asymptotic.hpp"
#include "limits/limit_methods.hpp"
#include "polytopes/chamber.hpp"
#include "polytopes/integral.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using asymptotics::Asymptotic;
using polytopes::ExponentialSum;

/// The cells of the board, over n^k.
Integer volume_of(const Family& family) { return family.board(1).cell_count(); }

/// How a kind's count grows with n.
class CountGrowth {
 public:
  explicit CountGrowth(GrowingKind kind)
      : kind_(std::move(kind)), terms_(asymptotics::formula_growth(kind_.count, {{"k", kind_.family.k}})) {}

  const Asymptotic& terms() const { return terms_; }

  void check_not_negative() const {
    if (terms_.ends_negative())
      throw InputError(fmt::format("the count {} is negative for large n", in_quotes(kind_.count)));
  }

  /// Returns the limit of the count over N/n, or nothing if that is infinite.
  std::optional<Rational> per_line() const {
    const std::optional<Rational> limit = over_power(kind_.family.k - 1);
    return limit ? std::optional<Rational>(*limit / volume_of(kind_.family)) : std::nullopt;
  }

  /// Returns the limit of the count over N.
  Rational per_cell() const {
    if (const std::optional<Rational> limit = over_power(kind_.family.k))
      return *limit / volume_of(kind_.family);
    throw InputError(fmt::format("{} grows faster than the board", in_quotes(kind_.count)));
  }

  /// Plans the limit of this kind alone, at the density that gives it this count.
  Plan<Value> plan_alone(const LimitOptions& options, Accuracy accuracy, const Context& context) const {
    const Family& family = kind_.family;
    check_supported(family.features(), limit_support, "the limit");
    const int dimension = attack_dimension(family.moves, family.k);
    std::optional<Rational> d = dimension == 0 ? per_cell() : over_power(family.k - dimension);
    if (d && dimension > 0 && !family.counts_by_side()) *d /= volume_of(family);
    // At an infinite density every cell has more attacks than any fixed number.
    if (!d) return {"known", {}, [](const Context&) { return Value(); }};
    return plan_limit(kind_.family.with_density(*d), options, accuracy, context);
  }

 private:
  /// Returns the limit of the count over n^exponent, or nothing if that is infinite.
  std::optional<Rational> over_power(int exponent) const {
    const std::optional<ClosedForm> limit = (terms_ * Asymptotic::side().power(-exponent)).limit();
    if (!limit) return std::nullopt;
    const Value value(*limit);
    if (value.fraction() == nullptr)
      throw InputError(fmt::format("{} must grow as a fraction times a power of n", in_quotes(kind_.count)));
    return *value.fraction();
  }

  GrowingKind kind_;
  Asymptotic terms_;
};

bool outgrows_board(const Asymptotic& pieces, const Family& family) {
  const Asymptotic cells = Asymptotic(volume_of(family)) * Asymptotic::side().power(family.k);
  return (cells - pieces).ends_negative() && !shares_cells(family.model.placement());
}

void check_army_fits(const Asymptotic& pieces, const Family& family) {
  if (outgrows_board(pieces, family)) throw InputError("the army outgrows the board");
}

/// The limits of a kind's count, as `CountGrowth` gives them.
struct KindDensity {
  /// A step that a ride covers is kept, since it may jump a blocker.
  Moves moves;
  Rational per_cell;
  std::optional<Rational> per_line;
};

/// The coefficient c of each term c exp(-r l), by its rate r.
using RayChance = std::map<Rational, Rational>;

Rational total_of(const std::vector<KindDensity>& kinds, KindSet set,
                  const std::function<Rational(const KindDensity&)>& part) {
  Rational total;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    if ((set >> kind & 1U) != 0) total += part(kinds[kind]);
  }
  return total;
}

/// The chance that the ray is harmless. The first piece on a step of an open rider must be of a harmless
/// kind, and with blocking it closes those riders for the rest of the ray. That lowers the rate, so no two
/// rates are equal.
RayChance harmless_ray(const KindsByMultiple& open, const std::vector<KindDensity>& kinds, bool blocking,
                       const Context& context) {
  const auto per_line = [&](KindSet set) {
    return total_of(kinds, set, [](const KindDensity& kind) { return kind.per_line.value_or(0); });
  };
  Integer period = 1;
  for (const auto& [multiple, riders] : open) period = lcm(period, multiple);
  check_resource_limits({approximate(period) * 10 * seconds_per::fraction_operation, 0}, context,
                        "going through the multiples of the riders' steps");
  Rational rate;
  std::map<KindsByMultiple, Rational> harmless_rates;
  for (Integer distance = 1; distance <= period; ++distance) {
    context.throw_if_stopped();
    const PieceOnRay piece = piece_on_ray(open, distance);
    if (piece.attackers == 0) continue;
    rate += per_line(blocking ? ~KindSet{0} : piece.attackers) / period;
    if (blocking) harmless_rates[piece.still_open] += per_line(~piece.attackers) / period;
  }
  RayChance chance{{rate, 1}};
  for (const auto& [still_open, harmless_rate] : harmless_rates) {
    if (harmless_rate == 0) continue;
    for (const auto& [later_rate, coefficient] : harmless_ray(still_open, kinds, blocking, context)) {
      const Rational term = harmless_rate * coefficient / (rate - later_rate);
      chance[later_rate] += term;
      chance[rate] -= term;
    }
  }
  return chance;
}

/// The time to form one term of the product over the rays, and to integrate it on a simplex.
constexpr double ray_term_seconds = 100 * seconds_per::fraction_operation;

/// An affine form with rational coefficients.
using Exponent = std::vector<Rational>;

/// The length of a ray on a polytope where it is linear: the form that is least at the corners.
Exponent linear_on(const polytopes::Minimum& ray, const polytopes::Polytope& cell) {
  const auto at_corners = [&](const polytopes::AffineForm& form) {
    Integer sum;
    for (std::size_t corner = 0; corner < cell.corner_count(); ++corner)
      sum += polytopes::scaled_value(form, cell.corner(corner));
    return sum;
  };
  Exponent length;
  for (const Integer& entry : *std::ranges::min_element(ray.forms, {}, at_corners))
    length.emplace_back(ray.coefficient * entry);
  return length;
}

polytopes::Minimum as_term(const Exponent& exponent) {
  Integer common = 1;
  for (const Rational& entry : exponent) common = lcm(common, denominator(entry));
  polytopes::AffineForm form;
  for (const Rational& entry : exponent) form.emplace_back(numerator(entry) * common / denominator(entry));
  return {fraction(1, common), {form}};
}

ExponentialSum integrate_product(const polytopes::Polytope& cell, const polytopes::PiecewiseLinear& rays,
                                 const std::vector<RayChance>& chances, const Context& context) {
  std::map<Exponent, Rational> terms{{Exponent(cell.dimension() + 1), 1}};
  for (std::size_t ray = 0; ray < rays.size(); ++ray) {
    const Exponent length = linear_on(rays[ray], cell);
    const auto size = static_cast<double>(terms.size() * chances[ray].size());
    check_resource_limits({size * ray_term_seconds, size * 1000 * context.threads()}, context,
                          "multiplying out the rays of this army");
    std::map<Exponent, Rational> next;
    for (const auto& [exponent, coefficient] : terms) {
      context.throw_if_stopped();
      for (const auto& [rate, factor] : chances[ray]) {
        Exponent sum = exponent;
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += rate * length[i];
        next[std::move(sum)] += coefficient * factor;
      }
    }
    terms = std::move(next);
  }
  ExponentialSum sum;
  const Context one_thread = context.with_threads(1);
  for (const auto& [exponent, coefficient] : terms) {
    if (coefficient != 0)
      sum += polytopes::integrate({cell, {as_term(exponent)}, {}, coefficient}, one_thread);
  }
  return sum;
}

/// For each primitive direction, the kinds that ride along it.
std::map<Displacement, KindsByMultiple> kinds_by_ray(std::span<const Moves> pieces, int k) {
  std::map<Displacement, KindsByMultiple> rays;
  for (std::size_t kind = 0; kind < pieces.size(); ++kind) {
    for (Displacement& ray : ridden_directions(pieces[kind], k)) {
      const Integer multiple = make_primitive(ray);
      rays[ray][multiple] |= KindSet{1} << kind;
    }
  }
  return rays;
}

/// Leaves out the lines that close. The variable of the sum is a factor on all counts.
Plan<ExponentialSum> plan_army_riders(const Family& family, const std::vector<KindDensity>& kinds,
                                      bool blocking) {
  const int k = family.k;
  std::vector<Moves> pieces;
  pieces.reserve(kinds.size());
  for (const KindDensity& kind : kinds) pieces.push_back(kind.moves);
  if (std::ranges::all_of(pieces, [&](const Moves& moves) { return attack_dimension(moves, k) == 0; }))
    return {"known", {}, [](const Context&) { return ExponentialSum(1, 0, 0); }};
  const std::optional<polytopes::Chamber> chamber =
      polytopes::chamber_of(family.shape(), family.wraps(), pieces);
  if (!chamber) throw TooLargeError("the army's riders have too many directions for a limit");

  polytopes::PiecewiseLinear rays;
  std::vector<KindsByMultiple> riders;
  for (const auto& [direction, open] : kinds_by_ray(pieces, k)) {
    const polytopes::Direction towards = opposite(chamber->projected(direction));
    if (step_gcd(towards).is_zero()) continue;
    rays.push_back(polytopes::ray_length(chamber->shape, chamber->position(), towards));
    riders.push_back(open);
  }
  const polytopes::CellEstimate cells = polytopes::estimate_cells(chamber->region, rays);
  const auto count = static_cast<double>(rays.size());
  // Rays that end on the same wall have proportional lengths, so their terms combine.
  const double terms =
      blocking
          ? std::min({std::exp2(std::min(count, 300.0)), std::pow(1 + count / k, std::min(1.5 * k, 30.0))})
          : 1;
  const Cost cost{cells.seconds + cells.simplices * (terms * ray_term_seconds +
                                                     count * 20 * seconds_per::fraction_operation),
                  terms * 1000 + 2000 * k * std::pow(cells.simplices, 0.6)};
  return {"polytopes", cost, [=](const Context& context) {
            std::map<KindsByMultiple, RayChance> known;
            std::vector<RayChance> chances;
            for (const KindsByMultiple& open : riders) {
              if (!known.contains(open)) known[open] = harmless_ray(open, kinds, blocking, context);
              chances.push_back(known[open]);
            }
            std::vector<ExponentialSum> sums(static_cast<std::size_t>(context.threads()));
            polytopes::for_each_cell(chamber->region, rays, context,
                                     [&](const polytopes::Polytope& cell, std::size_t worker) {
                                       sums[worker] += integrate_product(cell, rays, chances, context);
                                     });
            ExponentialSum total;
            for (const ExponentialSum& sum : sums) total += sum;
            return total * ExponentialSum(chamber->weight, 0, 0);
          }};
}

/// The law of the attacks that are alike for all cells: a Poisson number, and those from leapers on distinct
/// cells.
struct CommonAttacks {
  /// Adds so many attackers, for the kinds that fill the share `density` of the board.
  void add_leaps(const Integer& cells, const Rational& density, Placement placement) {
    constexpr double max_power_bits = 1e7;
    if (density == 0 || shares_cells(placement)) {
      poisson_mean += density * cells;
      return;
    }
    const int last = cells < attacked ? cells.convert_to<int>() : attacked;
    if (approximate(cells * (last + 1) * (last + 1) * bit_length(denominator(density))) > max_power_bits)
      throw TooLargeError("the army's leapers have too many moves for an exact limit");
    Polynomial<Rational> more;
    for (int i = 0; i <= last; ++i) {
      more.add_term(
          binomial(cells, i) * fraction_power(density, i) * fraction_power(1 - density, to_int64(cells - i)),
          i);
    }
    chances = chances.times(more, attacked + 1);
  }

  int attacked = 0;
  Rational poisson_mean = 0;
  /// These are the chances of each further number of attacks, up to the one that is asked for.
  Polynomial<Rational> chances = {1};
};

/// Counts the leaps that each set of kinds takes.
std::map<KindSet, Integer> leaps_by_kinds(const std::vector<KindDensity>& kinds, int k) {
  std::map<Step, KindSet> orbits;
  std::map<Displacement, KindSet> singles;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    for (const Step& step : kinds[kind].moves.leapers()) orbits[step] |= KindSet{1} << kind;
    for (const Displacement& step : kinds[kind].moves.steps(PartKind::oriented_step))
      singles[step] |= KindSet{1} << kind;
  }
  std::map<KindSet, Integer> leaps;
  for (const auto& [step, set] : orbits) leaps[set] += count_directions(step, k);
  for (const auto& [step, set] : singles) {
    const KindSet others = orbits[without_orientation(step)];
    ++leaps[set | others];
    --leaps[others];
  }
  leaps.erase(0);
  return leaps;
}

/// Plans the limit for riders and leapers on the boards of the family. Under blocking no rider has an
/// infinite `per_line`; without blocking, that makes the limit 0.
Plan<Value> plan_army_steps(const Family& family, std::vector<KindDensity> kinds, bool blocking,
                            CommonAttacks common) {
  const Model& model = family.model;
  const auto per_cell = [&](KindSet set) { return total_of(kinds, set, &KindDensity::per_cell); };
  common.add_leaps(attacks_own_cell(model.own_cell()) ? 1 : 0, per_cell(~KindSet{0}), model.placement());
  for (const auto& [leapers, leaps] : leaps_by_kinds(kinds, family.k))
    common.add_leaps(leaps, per_cell(leapers), model.placement());
  bool crowded = false;
  for (const KindDensity& kind : kinds) {
    crowded = crowded || !kind.per_line;
    if (!kind.per_line && attack_dimension(kind.moves, family.k) > 0) common.chances = {};
  }
  // Far more blockers than riders shield nearly every cell.
  if (common.chances.is_zero() || (blocking && crowded)) kinds.clear();
  const Plan<ExponentialSum> riders = plan_army_riders(family, kinds, blocking);
  const int poles = riders.method == "known" ? 0 : family.k;
  const Cost each =
      thinning_cost(estimate_terms(riders, poles), poles, common.attacked, common.poisson_mean + 1);
  const Cost cost = riders.cost + Cost{each.seconds * static_cast<double>(common.chances.size()), each.bytes};
  return {riders.method, cost, [=](const Context& running) {
            const ExponentialSum safe = riders.run(running) * ExponentialSum(1, 0, common.poisson_mean);
            ClosedForm chance;
            for (int i = 0; i < std::ssize(common.chances); ++i)
              chance = chance + common.chances[i] * safe.thinned(common.attacked - i, running).at(1, running);
            return Value(chance);
          }};
}

/// The pieces that a cell may expect on its lines that close.
Rational closed_attackers(const Family& family, const Rational& d, const ResidueClass& n_class) {
  if (d == 0) return 0;
  const LeadingPart part = closed_part(family, n_class);
  if (!part.reason.empty()) throw InputError(part.reason);
  return d * part.uniform_attackers();
}

Plan<Value> plan_mixed_army(const std::vector<GrowingKind>& army, bool blocking, const LimitOptions& options,
                            const Context& context) {
  const ResidueClass& n_class = options.n_class;
  std::vector<KindDensity> kinds;
  Asymptotic pieces;
  CommonAttacks common{checked_attacked(options)};
  for (const GrowingKind& kind : army) {
    const Family& family = kind.family;
    const CountGrowth growth(kind);
    growth.check_not_negative();
    pieces = std::move(pieces) + growth.terms();
    const Rational per_cell = growth.per_cell();
    const int dimension = attack_dimension(family.moves, family.k);
    const bool has_ends = dimension == 0 || (dimension == 1 && !family.is_torus());
    // Such a kind leaves every cell the same chance in the limit, which is one exponential, or 0.
    if (!has_ends && (dimension == 1 || leading_part(family).kind == LeadingPart::Kind::uniform)) {
      const Value alone = growth.plan_alone({.n_class = n_class}, {.exact = true}, context).run(context);
      if (alone.form() != nullptr) common.poisson_mean -= alone.form()->terms().front().exponent;
      if (alone.fraction() != nullptr && *alone.fraction() == 0) common.chances = {};
      continue;
    }
    if (!has_ends) {
      throw InputError(
          fmt::format("no closed form is known for the limit of a mixed army with {}", family.piece.name()));
    }
    check_supported(family.features(), support::steps | support::any_orientation | support::whole_board,
                    "the limit of an army");
    kinds.push_back({unmerged_moves_of(family.piece, family.k), per_cell, growth.per_line()});
    if (dimension == 1)
      common.poisson_mean += closed_attackers(family, kinds.back().per_line.value_or(0), n_class);
    if (blocking && dimension == 1 && !kinds.back().per_line)
      throw InputError("no limit is known for blocked riders that far outnumber the lines of the board");
  }
  check_army_fits(pieces, army.front().family);
  return plan_army_steps(army.front().family, kinds, blocking, common);
}

}  // namespace

Plan<Value> plan_army_limit(const std::vector<GrowingKind>& army, bool blocking, const LimitOptions& options,
                            Accuracy accuracy, const Context& context) {
  if (blocking && options.attacked > 0)
    throw InputError("the number of attacks on a cell is not known with blocking");
  if (army.size() > 1) return plan_mixed_army(army, blocking, options, context);
  const CountGrowth growth(army.front());
  growth.check_not_negative();
  check_army_fits(growth.terms(), army.front().family);
  return growth.plan_alone(options, accuracy, context);
}

Plan<Value> plan_coin_limit(const Family& family, const std::string& chance, const LimitOptions& options,
                            Accuracy accuracy, const Context& context) {
  const CountGrowth growth({family, fmt::format("({})*{}*n^k", chance, to_text(volume_of(family)))});
  if (growth.terms().ends_negative() || outgrows_board(growth.terms(), family))
    throw InputError("a coin's chance is from 0 to 1");
  return growth.plan_alone(options, accuracy, context);
}

}  // namespace safesquares
