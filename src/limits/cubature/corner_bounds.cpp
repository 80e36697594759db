// The exponent g is least at the corners of the box, and exp(-d g) has its weight there. A Fourier series
// says how fast g rises from a corner. The equation numbers are those of docs/hyper-limits.md.
#include "limits/cubature/corner_bounds.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"

namespace safesquares {
namespace cubature {
namespace {

/// The series is for g less its least value, and is arranged so that nothing large cancels.
constexpr Precision series_precision = 128;

Interval series_number(std::int64_t value) { return {value, series_precision}; }

Interval one_end(mpfr_srcptr end) {
  Interval point(mpfr_get_prec(end));
  mpfi_set_fr(point.get(), end);
  return point;
}

/// A number, and how much it changes. Products keep the change apart, since it may be tiny.
struct Changing {
  Interval value;
  Interval change;

  Changing operator*(const Changing& other) const {
    return {value * other.value, value * other.change + change * (other.value + other.change)};
  }
};

Changing changing_power(Changing base, int exponent) {
  Changing result{series_number(1), series_number(0)};
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = result * base;
    if (exponent > 1) base = base * base;
  }
  return result;
}

/// The density of 1 - w_i is proportional to exp(-rate (1 - w_i)). It is `peak` at the corner, and `trough`
/// at the centre.
struct Tilt {
  explicit Tilt(Interval positive_rate) : rate(std::move(positive_rate)), peak(-rate) {
    mpfi_expm1(peak.get(), peak.get());
    peak = rate / -peak;
    trough = peak * exp(-rate);
  }

  Interval rate;
  Interval peak;
  Interval trough;
};

/// The first terms of the series (10), and a bound on the others.
class CornerSeries {
 public:
  CornerSeries(std::vector<EqualAxes> axes, int terms, const Context& context)
      : axes_(std::move(axes)), period_(sum_of_sides(axes_)) {
    int k = 0;
    for (const EqualAxes& group : axes_) k += group.count;
    scale_ = Interval(fraction(Integer(1) << k, period_), series_precision);
    Interval pi(series_precision);
    mpfi_const_pi(pi.get());
    for (int m = 1; m <= terms; ++m) {
      context.throw_if_stopped();
      std::vector<Wave>& waves = waves_.emplace_back(axes_.size());
      for (std::size_t i = 0; i < axes_.size(); ++i) {
        Wave& wave = waves[i];
        wave.angle = pi * Interval(fraction(axes_[i].side * m, period_), series_precision);
        mpfi_sin(wave.sine.get(), wave.angle.get());
        mpfi_cos(wave.cosine.get(), wave.angle.get());
        wave.sinc = wave.sine / wave.angle;
      }
    }
    tails_ =
        products_of_others(waves_.back(), [](const Wave& wave) { return series_number(1) / wave.angle; });
    for (Interval& tail : tails_) tail *= Interval(fraction(terms, k - 2), series_precision);
  }

  /// For each axis, `proven` is the slope of (12). `steepest` is about the derivative of g at a corner.
  struct Slopes {
    std::vector<Interval> proven;
    std::vector<Interval> steepest;
  };

  Slopes slopes(const Context& context) const {
    Slopes sums{{axes_.size(), series_number(0)}, {axes_.size(), series_number(0)}};
    // The largest angle of the term is pi times this, over the period.
    Integer turn;
    for (const std::vector<Wave>& waves : waves_) {
      context.throw_if_stopped();
      turn += axes_.back().side;
      const auto at_corner =
          products_of_others(waves, [](const Wave& wave) { return wave.sinc * wave.cosine; });
      const auto largest = products_of_others(waves, [](const Wave& wave) { return wave.sinc; });
      for (std::size_t i = 0; i < axes_.size(); ++i) {
        const Interval derivative = waves[i].sine * waves[i].sine * at_corner[i];
        sums.steepest[i] += derivative;
        if (2 * turn <= period_) {
          sums.proven[i] += derivative / series_number(2);
        } else {
          sums.proven[i] -=
              abs(waves[i].sine * largest[i] * (turn <= period_ ? waves.back().cosine : series_number(1)));
        }
      }
    }
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      // On a cube with three axes the series is weak, and the best slope is known.
      const Interval slope = axes_.size() == 1 && axes_[i].count == 3
                                 ? Interval(fraction(1, 4 * axes_[i].side), series_precision)
                                 : scale_ * (sums.proven[i] - tails_[i]);
      sums.proven[i] = mpfr_sgn(slope.lower()) > 0 ? one_end(slope.lower()) : series_number(0);
      sums.steepest[i] = scale_ * (abs(sums.steepest[i]) + tails_[i]);
    }
    return sums;
  }

  /// The upper end bounds the mean of g - g_0 under these tilts, as in (14).
  Interval tilted_rise(const std::vector<Tilt>& tilts, const Context& context) const {
    const Interval one = series_number(1);
    Interval rise = series_number(0);
    for (std::size_t i = 0; i < axes_.size(); ++i)
      rise += series_number(axes_[i].count) * tails_[i] * (one - tilts[i].trough) / tilts[i].rate;
    for (const std::vector<Wave>& waves : waves_) {
      context.throw_if_stopped();
      Changing product{one, series_number(0)};
      for (std::size_t i = 0; i < axes_.size(); ++i) {
        const auto& [angle, sine, cosine, sinc] = waves[i];
        const auto& [rate, peak, trough] = tilts[i];
        const Interval change = (rate * trough * (cosine - one) + angle * (peak * sine - angle * cosine)) /
                                (rate * rate + angle * angle);
        product = product * changing_power({sinc * cosine, sinc * change}, axes_[i].count);
      }
      rise += product.change;
    }
    return scale_ * rise;
  }

 private:
  struct Wave {
    Interval angle = Interval(series_precision);
    Interval sine = Interval(series_precision);
    Interval cosine = Interval(series_precision);
    Interval sinc = Interval(series_precision);
  };

  /// For an axis of each length, multiplies the factors of all the other axes.
  template <typename Factor>
  std::vector<Interval> products_of_others(const std::vector<Wave>& waves, Factor factor_of) const {
    std::vector<Interval> products(axes_.size(), series_number(1));
    for (std::size_t j = 0; j < axes_.size(); ++j) {
      const Interval factor = factor_of(waves[j]);
      const Interval all_but_one = pow(factor, axes_[j].count - 1);
      for (std::size_t i = 0; i < axes_.size(); ++i)
        products[i] *= i == j ? all_but_one : all_but_one * factor;
    }
    return products;
  }

  std::vector<EqualAxes> axes_;
  Integer period_;
  Interval scale_;
  /// Each term has a wave for each length of side.
  std::vector<std::vector<Wave>> waves_;
  std::vector<Interval> tails_;
};

/// The terms fall like m^-(k-1) once the angle of the shortest side has passed pi.
int series_terms(const std::vector<EqualAxes>& axes, int k) {
  constexpr int most_further_terms = 2000;
  const Integer half_turns = Integer(1) << std::min(6, 12 / (k - 2));
  const Integer wanted = ceil_of(fraction(half_turns * sum_of_sides(axes), axes.front().side));
  return static_cast<int>(to_int64(std::min(wanted, Integer(Integer(k) + most_further_terms))));
}

Cost logarithm_cost(const std::vector<EqualAxes>& axes, int k, const Rational& d) {
  const auto groups = static_cast<double>(axes.size());
  const double waves = series_terms(axes, k) * groups;
  const Integer period = sum_of_sides(axes);
  double knots = 1;
  double updates = 0;
  for (const EqualAxes& group : axes) {
    updates += knots * (2.0 * group.count + 1);
    knots = std::min(knots * (2.0 * group.count + 1), approximate(period));
  }
  const double bits = 2.0 * k * static_cast<double>(bit_length(period) + 2);
  const double precision = bits + static_cast<double>(length_in_bits(d));
  return {waves * (4 * seconds_per::elementary_function +
                   (4 * std::log2(k) + groups) * seconds_per::fraction_operation) +
              updates * seconds_per::fraction_operation + knots * seconds_per::product(bits / 2) +
              1000 * seconds_per::product(precision),
          500 * waves + knots * (200 + k) + 10 * precision};
}

/// Alpha has the hyper-bishop's g on this box so many times, spread evenly over the axes of each side.
struct WeightedBox {
  /// The sides ascend.
  std::vector<EqualAxes> axes;
  /// Each entry of `axes` lies along this entry of the board's.
  std::vector<std::size_t> along;
  int k = 0;
  Integer times;
};

std::vector<WeightedBox> weighted_boxes(const Slices& slices) {
  const std::vector<EqualAxes> board = equal_axes(slices.shape);
  std::vector<int> counts(board.size());
  std::ranges::transform(board, counts.begin(), &EqualAxes::count);
  std::vector<WeightedBox> boxes;
  for (const Step& normal : slices.normals) {
    for (Dealing& dealing : dealings_of(normal, counts)) {
      const auto width = [&](const Dealing::Leg& leg) -> Integer {
        return leg.length * board[leg.group].side;
      };
      std::ranges::stable_sort(dealing.legs, std::less(), width);
      WeightedBox box{{}, {}, static_cast<int>(normal.size()), dealing.ways};
      for (const Dealing::Leg& leg : dealing.legs) {
        box.axes.push_back({width(leg), leg.count});
        box.along.push_back(leg.group);
        if (slices.times_volume) box.times *= power(board[leg.group].side, leg.count);
      }
      boxes.push_back(std::move(box));
    }
  }
  return boxes;
}

/// Adds up what the series of the boxes say about their g.
class BoxSeries {
 public:
  BoxSeries(const Slices& slices, std::optional<int> terms, const Context& context)
      : boxes_(weighted_boxes(slices)) {
    profile.axes = equal_axes(slices.shape);
    profile.slopes = steepest_ = std::vector(profile.axes.size(), series_number(0));
    for (const auto& [axes, along, k, times] : boxes_) {
      const CornerSeries::Slopes slopes =
          series_.emplace_back(axes, terms.value_or(series_terms(axes, k)), context).slopes(context);
      profile.least += central_density(axes, 1, context) * Integer(times << (k - 2));
      profile.mean += central_density(axes, 2, context) * Integer(times << (k - 1));
      for (std::size_t i = 0; i < axes.size(); ++i) {
        const Interval each(fraction(times * axes[i].count, profile.axes[along[i]].count), series_precision);
        profile.slopes[along[i]] += each * slopes.proven[i];
        steepest_[along[i]] += each * slopes.steepest[i];
      }
    }
  }

  /// Inequality (14). The lower end is below log L + d g_0, whichever positive rates are taken.
  Interval tilted_bound(const Interval& d, const Context& context) const {
    std::vector<Tilt> tilts;
    Interval loss = series_number(0);
    for (std::size_t i = 0; i < steepest_.size(); ++i) {
      const Tilt& tilt = tilts.emplace_back(one_end((steepest_[i] * d).upper()));
      loss += series_number(profile.axes[i].count) * (log(tilt.peak) - series_number(1) + tilt.trough);
    }
    for (std::size_t box = 0; box < boxes_.size(); ++box) {
      std::vector<Tilt> own;
      for (const std::size_t axis : boxes_[box].along) own.push_back(tilts[axis]);
      loss += d * Interval(boxes_[box].times, series_precision) * series_[box].tilted_rise(own, context);
    }
    return -loss;
  }

  ExponentProfile profile;

 private:
  std::vector<WeightedBox> boxes_;
  std::vector<CornerSeries> series_;
  std::vector<Interval> steepest_;
};

}  // namespace

Interval edge_integral_bound(const Interval& a) {
  constexpr int longest_series = 100;
  const Interval one = series_number(1);
  if (a.midpoint() > longest_series)
    return (series_number(2) + (one + series_number(9) / a) / a) / (series_number(4) * a);
  // The integral is the mean of 1 / (2j + 1), where j has Poisson's law.
  const int terms = 40 + 2 * static_cast<int>(a.midpoint());
  Interval chance = exp(-a);
  Interval unseen = one;
  Interval sum = series_number(0);
  for (int j = 0; j < terms; ++j) {
    sum += chance / series_number(2 * j + 1);
    unseen -= chance;
    chance *= a / series_number(j + 1);
  }
  return sum + unseen / series_number(2 * terms + 1);
}

ExponentProfile exponent_profile(const Slices& slices, int terms, const Context& context) {
  return BoxSeries(slices, terms, context).profile;
}

Interval enclose_logarithm(const Slices& slices, const Rational& d, std::optional<int> terms,
                           const Context& context, const Attacks& attacks) {
  const WideExponents held;
  const BoxSeries series(slices, terms, context);
  const ExponentProfile& g = series.profile;
  const Interval density(d, series_precision);

  // A large d g_0 needs bits before the point. With a small one, the two bounds (9) differ by its square.
  const Rational least = d * g.least;
  const auto size = static_cast<Precision>(bit_length(numerator(least))) -
                    static_cast<Precision>(bit_length(denominator(least)));
  const Precision precision = series_precision + std::max(size, -2 * size);
  const Interval at_corner(Rational(-least), precision);
  const Interval share(Rational(g.mean / g.least - 1), precision);

  const Interval jensen = at_corner * share;
  const Interval tilted = series.tilted_bound(density, context);
  const bool tilt_helps = tilted.is_bounded() && mpfr_greater_p(tilted.lower(), jensen.lower()) != 0;

  // Past this, the exponential only underflows, and would take long to.
  const Interval at_centre = exp(least > 1000 ? Interval(-1000, series_precision) : at_corner);
  const Interval chord = log(Interval(1, precision) - share + share * at_centre);
  Interval product = series_number(0);
  for (std::size_t i = 0; i < g.axes.size(); ++i)
    product += series_number(g.axes[i].count) * log(edge_integral_bound(density * g.slopes[i]));
  const bool chord_helps = upper_is_below(chord, product);

  Interval bounds(precision);
  mpfi_interv_fr(bounds.get(), (tilt_helps ? tilted : jensen).lower(),
                 (chord_helps ? chord : product).upper());
  if (attacks.count == 0) return at_corner + bounds;
  // Both (16) and (17) hold. The mean number of attacks is least at a corner, and greatest at the centre.
  const Rational uniform = d * attacks.uniform;
  const Rational likeliest = std::clamp<Rational>(attacks.count - uniform, least, 2 * least);
  const auto factor = [&](const Rational& x) -> Interval {
    return log(Interval(Rational(x + uniform), precision)) *= attacks.count;
  };
  const auto integrand = [&](const Rational& x) { return factor(x) - Interval(x, precision); };
  bounds = at_corner + bounds + hull(factor(least), factor(2 * least));
  const Interval range = hull(hull(integrand(least), integrand(2 * least)), integrand(likeliest));
  mpfi_intersect(bounds.get(), bounds.get(), range.get());
  return bounds - log_factorial(attacks.count, precision);
}

}  // namespace cubature

Plan<Interval> plan_slices_logarithm(const cubature::Slices& slices, const Rational& d,
                                     const cubature::Attacks& attacks) {
  Cost cost;
  for (const cubature::WeightedBox& box : cubature::weighted_boxes(slices))
    cost = cost + cubature::logarithm_cost(box.axes, box.k, d);
  return {"corners", cost, [=](const Context& context) {
            return cubature::enclose_logarithm(slices, d, std::nullopt, context, attacks);
          }};
}

}  // namespace safesquares
