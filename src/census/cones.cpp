// The method "cones", and the generating function behind it.
//
// By symmetry it is enough to sum over the chamber: the cells that are not past the centre of an axis that
// folds, and whose coordinates ascend among like axes. These fall into parts by which coordinates are equal,
// and by which leaps fit. On one part the leapers add a constant, each cell stands for equally many, and the
// riders add floors. See docs/cones.md.
#include "census/cones.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "base/unit_costs.hpp"
#include "census/line_moments.hpp"
#include "census/rays.hpp"
#include "census/sorted_tuples.hpp"
#include "polytopes/lattice_sum.hpp"
#include "polytopes/rays.hpp"

namespace safesquares {
namespace {

/// Past these, the estimate alone would be slow. Rays along diagonals need no cuts, so they reach further.
constexpr double max_cone_rays = 500;
constexpr double max_chamber_parts = 2e4;
constexpr int max_cone_dimensions = 4;
constexpr int max_diagonal_dimensions = 6;
/// An expansion has no rival among the other methods, so it is tried in more dimensions.
constexpr int max_growing_dimensions = 5;
constexpr int max_growing_diagonal_dimensions = 10;
/// A term's exponent and coefficient take so many bytes, in a node of a map.
constexpr double generating_term_bytes = 150;

/// The coordinates from `first` to before `end`, at which the same leaps fit.
struct LeapStretch {
  Integer first;
  Integer end;
  /// There are 2 on an axis that folds, but for the middle of an odd side.
  int mirror_images;
};

/// Some cells of the chamber: the whole points of a polytope, with each coordinate one variable or none, plus
/// a constant.
struct ChamberPart {
  static constexpr std::size_t no_variable = 0;

  /// Each run of variables that ascend from 0 has their number, and how far they go.
  std::vector<std::pair<std::size_t, Integer>> runs;
  std::size_t dimension = 0;
  /// Each axis has a variable. They count from 1, as in a form.
  std::vector<std::size_t> variables;
  std::vector<Integer> first_cell;
  std::vector<const LeapStretch*> stretches;
  /// How many cells of the board each stands for.
  Rational copies = 1;
};

std::vector<LeapStretch> leap_stretches(const RayTerms& piece, const LikeAxes& group) {
  std::set<Integer> starts = leap_starts(piece, group);
  const Integer middle = group.folds ? Integer(group.side / 2) : Integer();
  starts.insert({0, middle, group.end()});
  std::vector<LeapStretch> stretches;
  for (auto first = starts.begin(), end = std::next(first); end != starts.end(); first = end++)
    stretches.push_back({*first, *end, *first < middle ? 2 : 1});
  return stretches;
}

/// Puts `axes` more coordinates in the stretch. Bit i of `rises` says whether the next after i is larger.
std::optional<ChamberPart> with_coordinates(ChamberPart part, const LeapStretch& stretch, std::size_t axes,
                                            unsigned rises) {
  const std::size_t values = static_cast<std::size_t>(std::popcount(rises)) + 1;
  const Integer slack = stretch.end - stretch.first - values;
  if (slack < 0) return std::nullopt;
  for (std::size_t axis = 0, value = 0, equals = 1; axis < axes; ++axis, ++equals) {
    part.variables.push_back(slack > 0 ? part.dimension + value + 1 : ChamberPart::no_variable);
    part.first_cell.emplace_back(stretch.first + value);
    part.stretches.push_back(&stretch);
    part.copies *= fraction(Integer(stretch.mirror_images), equals);
    if ((rises >> axis & 1U) != 0) {
      ++value;
      equals = 0;
    }
  }
  if (slack > 0) {
    part.runs.emplace_back(values, slack);
    part.dimension += values;
  }
  return part;
}

/// Appends every way to put `axes` more coordinates in the stretches, in ascending order.
void extend_part(const ChamberPart& part, std::span<const LeapStretch> stretches, std::size_t axes,
                 std::vector<ChamberPart>& parts) {
  if (axes == 0) return parts.push_back(part);
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    for (std::size_t taken = 1; taken <= axes; ++taken) {
      for (unsigned rises = 0; rises < 1U << (taken - 1); ++rises) {
        if (const auto longer = with_coordinates(part, stretches[index], taken, rises))
          extend_part(*longer, stretches.subspan(index + 1), axes - taken, parts);
      }
    }
  }
}

/// A piece on the chamber of its box. The parts point into this, so it is not copied.
class ChamberSums {
 public:
  explicit ChamberSums(const RayTerms& piece) : sides_(piece.sides), leapers_(without_riders(piece)) {
    for (const StepTerm& term : piece.terms) {
      if (!term.rides) continue;
      for (polytopes::Direction& direction : piece.directions(term)) {
        if (fits_board(direction, sides_)) rays_.emplace_back(std::move(direction), term.times);
      }
    }
    stretches_.reserve(piece.groups.size());
    for (const LikeAxes& group : piece.groups) {
      const std::vector<LeapStretch>& stretches = stretches_.emplace_back(leap_stretches(piece, group));
      folds_.resize(group.first + group.count, group.folds);
      for (ChamberPart& part : std::exchange(parts_, {})) {
        part.copies *= factorial(group.count);
        extend_part(part, stretches, group.count, parts_);
      }
    }
  }
  ChamberSums(const ChamberSums&) = delete;
  ChamberSums& operator=(const ChamberSums&) = delete;

  const std::vector<ChamberPart>& parts() const { return parts_; }

  polytopes::LatticeSum sum_over(const ChamberPart& part, const Integer& copies) const {
    polytopes::LatticeSum sum;
    for (const auto& [count, end] : part.runs)
      sum.region = polytopes::Polytope::product(sum.region, polytopes::Polytope::ascending(count, 0, end));
    sum.weight = numerator(part.copies) * copies;
    sum.constant = leaps_on(part);
    polytopes::Shape lasts;
    polytopes::Position position(sides_.size(), polytopes::AffineForm(part.dimension + 1));
    for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
      lasts.emplace_back(sides_[axis] - 1);
      position[axis][0] = part.first_cell[axis];
      if (part.variables[axis] != ChamberPart::no_variable) position[axis][part.variables[axis]] = 1;
    }
    add_rays(sum, lasts, position, 1);
    return sum;
  }

  /// The same part on every board of the class whose n is over `unsettled`.
  ///
  /// Lengths are in halves, from the cells' centres. In a stretch that grows, the part also takes in the
  /// cells at which more coordinates are equal, and a sign makes up for that. So where no leap has a fixed
  /// length, all cuts keep their shape from n = 1 on.
  polytopes::GrowingSum growing_sum_over(const ChamberPart& part, const GrowingRays& rays,
                                         const Integer& unsettled) const {
    using polytopes::Polytope;
    const std::size_t h = part.dimension + 1;
    polytopes::GrowingSum sum;
    sum.weight = numerator(part.copies);
    sum.constant = leaps_on(part) - rays.piece.constant + rays.constant.offset;
    polytopes::Shape sides;
    polytopes::Position centre(sides_.size(), polytopes::AffineForm(h + 1));
    // Variable i is at least ends[i].first, and below ends[i].second.
    std::map<std::size_t, std::pair<LinearInN, LinearInN>> ends;
    for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
      const Integer side = sides_[axis] / rays.n;
      const LeapStretch& stretch = *part.stretches[axis];
      sides.emplace_back(2 * side);
      if (folds_[axis] && stretch.mirror_images == 1) {
        centre[axis][0] = side;
        sum.odd_only = true;
        continue;
      }
      const bool to_middle = folds_[axis] && stretch.end == sides_[axis] / 2;
      const LinearInN first = rays.in_n(stretch.first);
      const LinearInN end = to_middle ? LinearInN{fraction(side, 2), 0} : rays.in_n(stretch.end);
      const std::size_t variable = part.variables[axis];
      centre[axis][h] = 2 * first.offset + 1;
      if (variable != ChamberPart::no_variable) centre[axis][variable] = 2;
      if (first.rate == end.rate) {
        // A stretch of fixed length lies at one end of the axis.
        centre[axis][0] = 2 * numerator(first.rate);
        centre[axis][h] += 2 * (part.first_cell[axis] - stretch.first);
      } else if (!ends.try_emplace(variable, LinearInN{first.rate, 0},
                                   LinearInN{end.rate, end.offset - first.offset})
                      .second) {
        sum.weight = -sum.weight;
      }
    }
    for (const auto& [count, end] : part.runs)
      sum.region = Polytope::product(sum.region, Polytope::ascending(count, -2, std::ranges::max(sides)));
    sum.region = Polytope::product(
        sum.region, Polytope::ascending(1, 0, unsettled > 0 ? fraction(1, unsettled) : Rational(2)));
    for (std::size_t last = 0; const auto& [count, slack] : part.runs) {
      const auto& [low, high] =
          ends.try_emplace(last + 1, LinearInN{0, 0}, LinearInN{0, slack + 1}).first->second;
      sum.region = sum.region.where_nonnegative(past_wall(low, last + 1, h)).value();
      sum.region = sum.region.where_nonnegative(opposite(past_wall(high, last += count, h))).value();
    }
    add_rays(sum, sides, centre, 2);
    return sum;
  }

  /// Of the parts with each dimension, the one with the most points stands for all.
  std::vector<TypicalPart> typical_parts() const {
    std::map<std::size_t, std::pair<Integer, TypicalPart>> kinds;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      Integer points = 1;
      for (const auto& [count, end] : parts_[index].runs) points *= binomial(end + count, count);
      auto& [most, typical] = kinds[parts_[index].dimension];
      ++typical.count;
      if (points <= most) continue;
      most = points;
      typical.index = index;
    }
    std::vector<TypicalPart> typical;
    typical.reserve(kinds.size());
    for (const auto& [dimension, kind] : kinds) typical.push_back(kind.second);
    return typical;
  }

 private:
  Integer leaps_on(const ChamberPart& part) const {
    return leapers_.attackers([&](std::size_t axis) -> const Integer& { return part.first_cell[axis]; });
  }

  /// Gives a positive multiple of y + 1/2 - wall, where y is the variable, and variable h is 1/n.
  static polytopes::AffineForm past_wall(const LinearInN& wall, std::size_t variable, std::size_t h) {
    polytopes::AffineForm form(h + 1);
    form[0] = -2 * numerator(wall.rate);
    form[variable] = 2 * denominator(wall.rate);
    form[h] = (1 - 2 * wall.offset) * denominator(wall.rate);
    return form;
  }

  /// A cell is `scale` units wide.
  void add_rays(polytopes::LatticeSum& sum, const polytopes::Shape& walls,
                const polytopes::Position& position, int scale) const {
    for (const auto& [direction, multiple] : rays_) {
      sum.terms.emplace_back(polytopes::ray_length(walls, position, direction)).coefficient /= scale;
      sum.multiples.push_back(multiple);
    }
  }

  static RayTerms without_riders(RayTerms piece) {
    std::erase_if(piece.terms, [](const StepTerm& term) { return term.rides; });
    return piece;
  }

  std::vector<Integer> sides_;
  std::vector<bool> folds_;
  std::vector<std::vector<LeapStretch>> stretches_;
  RayCounter<Integer> leapers_;
  std::vector<std::pair<polytopes::Direction, Integer>> rays_;
  std::vector<ChamberPart> parts_{{}};
};

/// What can be told of a chamber before its parts and rays are listed.
struct ChamberSize {
  explicit ChamberSize(const RayTerms& piece)
      : k(static_cast<int>(piece.sides.size())), diagonal(piece.groups.size() == 1 && piece.groups[0].folds) {
    for (const LikeAxes& group : piece.groups) {
      const auto stretches = static_cast<double>(leap_stretches(piece, group).size() + 1);
      parts = std::min(1e300, parts * SortedTuples::count(stretches, group.count));
    }
    for (const StepTerm& term : piece.terms) {
      (term.rides ? rays : leaps) += piece.count_directions(term);
      const auto is_diagonal = [unit = step_gcd(term.step)](const Integer& leg) { return abs(leg) <= unit; };
      diagonal = diagonal && (!term.rides || std::ranges::all_of(term.step, is_diagonal));
    }
  }

  bool can_be_listed(int dimensions, int diagonal_dimensions) const {
    return k <= (diagonal ? diagonal_dimensions : dimensions) && rays <= max_cone_rays &&
           parts * (1 + leaps / 100) <= max_chamber_parts;
  }

  int k;
  bool diagonal;
  double parts = 1;
  double rays = 0;
  double leaps = 0;
};

polytopes::LatticeEstimate estimate_chamber(const ChamberSums& sums) {
  polytopes::LatticeEstimate total;
  for (const TypicalPart& kind : sums.typical_parts()) {
    const polytopes::LatticeSum sum = sums.sum_over(sums.parts()[kind.index], 1);
    const polytopes::LatticeEstimate each = estimate_lattice_sum(sum);
    total.seconds +=
        kind.count * (each.seconds + 80 * static_cast<double>(sum.terms.size()) * seconds_per::allocation);
    total.bytes = std::max(total.bytes, each.bytes);
    total.size.terms += kind.count * each.size.terms;
    total.size.nodes += (1 + std::log(kind.count) / 8) * each.size.nodes;
    total.size.largest_stride = std::max(total.size.largest_stride, each.size.largest_stride);
  }
  return total;
}

}  // namespace

std::optional<GeneratingPlan> plan_generating_function(const CensusJob& job, double seconds_to_beat) {
  // Only an oriented piece can leave axes with edges out of its box.
  const bool too_wide = axes_with_edges(job.board.wraps()) > max_diagonal_dimensions &&
                        !job.moves.features().has(Feature::oriented_moves);
  if (too_wide || seconds_to_beat < least_cones_seconds) return std::nullopt;
  const std::optional<RayTerms> piece = ray_terms(job.board, job.moves);
  if (!piece || std::ssize(piece->sides) > max_diagonal_dimensions) return std::nullopt;
  const ChamberSize size(*piece);
  const int k = size.k;
  if (!size.can_be_listed(max_cone_dimensions, max_diagonal_dimensions) ||
      seconds_to_beat < 20 * size.rays * k * k * seconds_per::fraction_operation) {
    return std::nullopt;
  }
  const auto sums = std::make_shared<const ChamberSums>(*piece);
  const polytopes::LatticeEstimate estimate = estimate_chamber(*sums);
  const auto run = [sums, copies = piece->copies](const Context& context) {
    polytopes::GeneratingFunction function;
    for (const ChamberPart& part : sums->parts())
      add_lattice_sum(sums->sum_over(part, copies), function, context);
    function.prune();
    return function;
  };
  const double bytes =
      job.threads * estimate.bytes + estimate.size.terms * (generating_term_bytes + job.number_bytes());
  return GeneratingPlan{
      {.cost = {estimate.seconds + size.parts * size.leaps * k * 2 * seconds_per::allocation, bytes},
       .run = run},
      estimate.size,
      k};
}

std::optional<GrowingChamber> growing_chamber(const GrowingRays& rays) {
  const RayTerms& piece = rays.piece;
  if (std::ssize(piece.sides) > max_growing_diagonal_dimensions ||
      !ChamberSize(piece).can_be_listed(max_growing_dimensions, max_growing_diagonal_dimensions))
    return std::nullopt;
  // Up to this side, the walls of the leaps may be in another order, or leaps may wrap onto other moves.
  Integer unsettled = rays.classes.from - 1;
  for (const LikeAxes& group : piece.groups) {
    for (const Integer& start : leap_starts(piece, group))
      unsettled = std::max<Integer>(unsettled, 2 * rays.divisor * abs(rays.in_n(start).offset));
  }
  const auto sums = std::make_shared<const ChamberSums>(piece);
  const auto sum_over = [=](std::size_t part) {
    return sums->growing_sum_over(sums->parts()[part], rays, unsettled);
  };
  return GrowingChamber{sums->parts().size(), sum_over, sums->typical_parts()};
}

HistogramPlan plan_cones_census(const CensusJob& job, double seconds_to_beat) {
  const double expansion = polytopes::coefficients_cost({}, job.bounds, job.board.cell_count()).seconds;
  std::optional<GeneratingPlan> function = plan_generating_function(job, seconds_to_beat - expansion);
  if (!function) return std::nullopt;
  return Plan<Histogram>{
      .cost =
          function->cost + polytopes::coefficients_cost(function->size, job.bounds, job.board.cell_count()),
      .run = [run = std::move(function->run), bounds = job.bounds, cells = job.board.cell_count()](
                 const Context& context) { return coefficients(run(context), bounds, cells, context); }};
}

}  // namespace safesquares
