// The method "cones", and the generating function behind it.
//
// By symmetry it is enough to sum over the chamber: the cells that are not past the centre, and whose
// coordinates ascend among equal axes. These fall into parts by which coordinates are equal, and by which
// leaps fit. On one part the leapers add a constant, each cell stands for equally many, and the riders add
// floors. See docs/cones.md.
#include "census/cones.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "base/unit_costs.hpp"
#include "census/rays.hpp"
#include "polytopes/lattice_sum.hpp"
#include "polytopes/rays.hpp"

namespace safesquares {
namespace {

/// Past these, the estimate alone would be slow. Rays along diagonals need no cuts, so they reach further.
constexpr double max_cone_rays = 500;
constexpr double max_chamber_parts = 2e4;
constexpr int max_cone_dimensions = 4;
constexpr int max_diagonal_dimensions = 6;
/// A term's exponent and coefficient take so many bytes, in a node of a map.
constexpr double generating_term_bytes = 150;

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
  /// How many cells of the board each stands for.
  Rational copies = 1;
};

/// The distances from the nearer edge from `first` to before `end`, at which the same leaps fit.
struct LeapStretch {
  Integer first;
  Integer end;
  /// There are 2, or 1 for the middle of an odd side.
  int mirror_images;
};

std::vector<LeapStretch> leap_stretches(const RayTerms& piece, const Integer& side) {
  std::set<Integer> starts = leap_starts(piece, side);
  starts.insert({0, side / 2, (side + 1) / 2});
  std::vector<LeapStretch> stretches;
  for (auto first = starts.begin(), end = std::next(first); end != starts.end(); first = end++)
    stretches.push_back({*first, *end, *first == side / 2 ? 1 : 2});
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

/// A piece on the chamber of a box, whose axes are taken in ascending order of their sides.
class ChamberSums {
 public:
  ChamberSums(const CensusJob& job, const RayTerms& piece)
      : sides_(with_ascending_sides(job.board).sides()), leapers_(without_riders(piece), sides_) {
    for (const StepTerm& term : piece.terms) {
      if (!term.rides) continue;
      for (polytopes::Direction& direction : directions_of(term.step, job.board.dimension())) {
        if (fits_board(direction, sides_)) rays_.emplace_back(std::move(direction), term.times);
      }
    }
    for (const AxisGroup& group : job.groups) {
      const std::vector<LeapStretch> stretches = leap_stretches(piece, group.side);
      for (ChamberPart& part : std::exchange(parts_, {})) {
        part.copies *= factorial(group.axes.size());
        extend_part(part, stretches, group.axes.size(), parts_);
      }
    }
  }

  const std::vector<ChamberPart>& parts() const { return parts_; }

  polytopes::LatticeSum sum_over(const ChamberPart& part) const {
    polytopes::LatticeSum sum;
    for (const auto& [count, end] : part.runs)
      sum.region = polytopes::Polytope::product(sum.region, polytopes::Polytope::ascending(count, 0, end));
    sum.weight = numerator(part.copies);
    sum.constant =
        leapers_.attackers([&](std::size_t axis) -> const Integer& { return part.first_cell[axis]; });
    polytopes::Shape lasts;
    polytopes::Position position(sides_.size(), polytopes::AffineForm(part.dimension + 1));
    for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
      lasts.emplace_back(sides_[axis] - 1);
      position[axis][0] = part.first_cell[axis];
      if (part.variables[axis] != ChamberPart::no_variable) position[axis][part.variables[axis]] = 1;
    }
    for (const auto& [direction, multiple] : rays_) {
      sum.terms.push_back(polytopes::ray_length(lasts, position, direction));
      sum.multiples.push_back(multiple);
    }
    return sum;
  }

 private:
  static RayTerms without_riders(RayTerms piece) {
    std::erase_if(piece.terms, [](const StepTerm& term) { return term.rides; });
    return piece;
  }

  std::vector<Integer> sides_;
  RayCounter<Integer> leapers_;
  std::vector<std::pair<polytopes::Direction, Integer>> rays_;
  std::vector<ChamberPart> parts_{{}};
};

/// Of the parts with each dimension, the one with the most points stands for all.
polytopes::LatticeEstimate estimate_chamber(const ChamberSums& sums) {
  struct PartsOfDimension {
    double count = 0;
    const ChamberPart* largest = nullptr;
    Integer points;
  };
  std::map<std::size_t, PartsOfDimension> kinds;
  for (const ChamberPart& part : sums.parts()) {
    Integer points = 1;
    for (const auto& [count, end] : part.runs) points *= binomial(end + count, count);
    PartsOfDimension& kind = kinds[part.dimension];
    ++kind.count;
    if (points > kind.points) kind = {kind.count, &part, points};
  }
  polytopes::LatticeEstimate total;
  for (const auto& [dimension, kind] : kinds) {
    const polytopes::LatticeSum sum = sums.sum_over(*kind.largest);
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
  const int k = job.board.dimension();
  if (k > max_diagonal_dimensions || seconds_to_beat < least_cones_seconds) return std::nullopt;
  const std::optional<RayTerms> piece = ray_terms(job);
  if (!piece) return std::nullopt;
  double rays = 0;
  double leaps = 0;
  bool diagonal = job.board.is_cube();
  for (const StepTerm& term : piece->terms) {
    (term.rides ? rays : leaps) += approximate(count_directions(term.step, k));
    diagonal = diagonal && (!term.rides || term.step.front() == term.step.back());
  }
  const double parts = job.count_orbits(
      [&](const AxisGroup& group) { return Integer(leap_stretches(*piece, group.side).size() + 1); });
  if ((k > max_cone_dimensions && !diagonal) || rays > max_cone_rays ||
      parts * (1 + leaps / 100) > max_chamber_parts ||
      seconds_to_beat < 20 * rays * k * k * seconds_per::fraction_operation) {
    return std::nullopt;
  }
  const auto sums = std::make_shared<const ChamberSums>(job, *piece);
  const polytopes::LatticeEstimate estimate = estimate_chamber(*sums);
  const auto run = [sums](const Context& context) {
    polytopes::GeneratingFunction function;
    for (const ChamberPart& part : sums->parts()) add_lattice_sum(sums->sum_over(part), function, context);
    function.prune();
    return function;
  };
  const double bytes =
      job.threads * estimate.bytes + estimate.size.terms * (generating_term_bytes + job.number_bytes());
  return GeneratingPlan{
      {.cost = {estimate.seconds + parts * leaps * k * 2 * seconds_per::allocation, bytes}, .run = run},
      estimate.size};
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
