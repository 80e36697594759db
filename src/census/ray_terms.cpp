#include "census/ray_terms.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "board/swappable_axes.hpp"
#include "census/census_job.hpp"
#include "census/line_moments.hpp"
#include "census/torus.hpp"

namespace safesquares {
namespace {

// Terms are found while planning. Past these numbers, that would be slow.
constexpr std::size_t max_ray_terms = 10'000;
constexpr double max_ray_coordinates = 1e6;
constexpr double max_bounded_coordinates = 1e4;
constexpr std::size_t max_wrapped_lines = 400;
constexpr std::size_t max_moving_axes = 100;
constexpr int max_class_period = 1'000'000;

/// A long ray is taken as its single leaps, if it has no more than these.
constexpr int max_leaps_for_a_ray = 1000;

void add_signed(SignedSteps& sum, const Displacement& step, const Integer& times) {
  Integer& total = sum[step];
  total += times;
  if (total.is_zero()) sum.erase(step);
}

bool is_along_axis(const Displacement& step) { return std::ranges::count(step, 0) + 1 == std::ssize(step); }

/// How many such steps fit between these sides. The step is not 0.
Integer steps_that_fit(const Displacement& step, const std::vector<Integer>& sides) {
  std::optional<Integer> fit;
  for (std::size_t axis = 0; axis < step.size(); ++axis) {
    if (step[axis].is_zero()) continue;
    if (Integer own = (sides[axis] - 1) / abs(step[axis]); !fit || own < *fit) fit = std::move(own);
  }
  return fit.value();
}

/// Counts each displacement of some leaps and rays once, on a board whose axes may wrap. A displacement's
/// shadow is what is left of it when its wrapping coordinates are made 0.
class RayUnion {
 public:
  RayUnion(const Board& board, bool hyper_rook) : board_(board), hyper_rook_(hyper_rook) {}

  /// Returns false for a part that moves only along wrapping axes, and so has no shadow.
  bool add(const Part& part) {
    const bool rides = !part.generators.empty();
    const Displacement& step = rides ? part.generators.front() : part.offset;
    if (step_gcd(shadow(step)).is_zero()) return false;
    for (int sense = 1; sense >= (rides && !part.one_way ? -1 : 1); sense -= 2) {
      Line& line = lines_[direction_of(multiple(step, sense))];
      if (fits(step)) (rides ? line.rays : line.leaps).insert(multiple(step, sense));
    }
    return true;
  }

  /// Adds the shadows of the terms. Returns false if the rays overlap in too many ways.
  bool project(SignedSteps& rays, SignedSteps& leaps) const {
    double coordinates = 0;
    for (const auto& [direction, line] : lines_) {
      SignedSteps terms;
      for (const Displacement& ray : line.rays) {
        if (!take_away(terms, coordinates, [&](const Displacement& other) { return meet(ray, other); }))
          return false;
        add_signed(terms, ray, 1);
      }
      for (std::size_t axis = 0; hyper_rook_ && axis < direction.size(); ++axis) {
        const auto in_plane = [&](const Displacement& ray) { return multiple(ray, turn(ray[axis], axis)); };
        if (board_.wraps()[axis] && !take_away(terms, coordinates, in_plane)) return false;
      }
      for (const auto& [ray, times] : terms) add_signed(rays, shadow(ray), times);
      for (const Displacement& leap : line.leaps) {
        const auto holds_leap = [&](const Displacement& ray) { return meet(ray, leap) == leap; };
        const bool in_plane = hyper_rook_ && std::ranges::count(leap, 0) > 0;
        if (!in_plane && std::ranges::none_of(line.rays, holds_leap)) add_signed(leaps, shadow(leap), 1);
      }
    }
    return true;
  }

 private:
  /// Only steps whose shadows point the same way can meet.
  struct Line {
    std::set<Displacement> rays;
    std::set<Displacement> leaps;
  };

  Displacement shadow(Displacement step) const {
    for (std::size_t axis = 0; axis < step.size(); ++axis) {
      if (board_.wraps()[axis]) step[axis] = 0;
    }
    return step;
  }

  Displacement direction_of(const Displacement& step) const {
    Displacement direction = shadow(step);
    const Integer divisor = step_gcd(direction);
    for (Integer& length : direction) length /= divisor;
    return direction;
  }

  bool fits(const Displacement& step) const { return fits_board(shadow(step), board_.sides()); }

  /// The wrapping coordinates are reduced, so that equal displacements look alike.
  Displacement multiple(Displacement step, const Integer& factor) const {
    for (std::size_t axis = 0; axis < step.size(); ++axis) {
      step[axis] *= factor;
      if (board_.wraps()[axis]) mpz_fdiv_r(raw(step[axis]), raw(step[axis]), raw(board_.sides()[axis]));
    }
    return step;
  }

  /// So many steps of this length come back round the axis.
  Integer turn(const Integer& length, std::size_t axis) const {
    return board_.sides()[axis] / gcd(board_.sides()[axis], length);
  }

  /// The first cell of two rays with parallel shadows. They share just its multiples.
  Displacement meet(const Displacement& first, const Displacement& second) const {
    const Integer first_length = step_gcd(shadow(first));
    const Integer second_length = step_gcd(shadow(second));
    const Integer common = gcd(first_length, second_length);
    Integer turns = 1;
    for (std::size_t axis = 0; axis < first.size(); ++axis) {
      if (!board_.wraps()[axis]) continue;
      turns = lcm(turns, turn((first[axis] * second_length - second[axis] * first_length) / common, axis));
    }
    return multiple(first, second_length / common * turns);
  }

  /// Takes some cells out of the sum. Of each ray, they are the multiples of `first_taken(ray)`.
  template <typename FirstTaken>
  bool take_away(SignedSteps& terms, double& coordinates, const FirstTaken& first_taken) const {
    coordinates += static_cast<double>(terms.size()) * board_.dimension();
    if (terms.size() > max_ray_terms || coordinates > max_ray_coordinates) return false;
    for (const auto& [ray, times] : SignedSteps(terms)) {
      if (const Displacement taken = first_taken(ray); fits(taken)) add_signed(terms, taken, -times);
    }
    return true;
  }

  const Board& board_;
  bool hyper_rook_;
  std::map<Displacement, Line> lines_;
};

/// Two opposite rays along an axis hold equally many cells from every cell, if their step divides its side.
void move_even_lines_to_constant(SignedSteps& rays, const std::vector<Integer>& sides, Integer& constant) {
  for (const auto& [ray, times] : SignedSteps(rays)) {
    const auto axis = static_cast<std::size_t>(std::ranges::max_element(ray) - ray.begin());
    if (!is_along_axis(ray) || ray[axis] <= 0 || sides[axis] % ray[axis] != 0) continue;
    if (const auto back = rays.find(opposite(ray)); back == rays.end() || back->second != times) continue;
    rays.erase(ray);
    rays.erase(opposite(ray));
    constant += times * (sides[axis] / ray[axis] - 1);
  }
}

/// Rays meet round a cylinder after steps that are a share of its side. Cones pay for the length of a ray's
/// step, but not for that of a leap.
void split_long_rays(SignedSteps& rays, const std::vector<Integer>& sides, SignedSteps& leaps) {
  for (const auto& [step, times] : SignedSteps(rays)) {
    const Integer fit = steps_that_fit(step, sides);
    if (fit > max_leaps_for_a_ray || fit > step_gcd(step) || leaps.size() > max_ray_terms) continue;
    rays.erase(step);
    Displacement leap(step.size());
    for (int count = 0; count < fit; ++count) {
      for (std::size_t axis = 0; axis < step.size(); ++axis) leap[axis] += step[axis];
      add_signed(leaps, leap, times);
    }
  }
}

/// The axes along which some term moves. A box needs one, even if none does.
std::vector<std::size_t> moving_axes(const Board& board, const SignedSteps& rays, const SignedSteps& leaps) {
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < board.sides().size(); ++axis) {
    const auto moves = [&](const auto& term) { return !term.first[axis].is_zero(); };
    if (std::ranges::any_of(rays, moves) || std::ranges::any_of(leaps, moves)) axes.push_back(axis);
  }
  axes.resize(std::max<std::size_t>(axes.size(), 1));
  return axes;
}

void add_group(RayTerms& piece, const Integer& side, const std::vector<std::size_t>& axes, bool folds) {
  piece.groups.push_back({side, piece.axes.size(), axes.size(), folds});
  piece.axes.insert(piece.axes.end(), axes.begin(), axes.end());
  piece.sides.resize(piece.axes.size(), side);
}

/// Puts the terms in the box of these axes, which it sorts into groups.
void place_in_box(RayTerms& piece, const Board& board, std::vector<std::size_t> axes, const SignedSteps& rays,
                  const SignedSteps& leaps) {
  for (const auto& [like, folds] : swappable_axes(std::move(axes), board.sides(), std::array{rays, leaps}))
    add_group(piece, board.sides()[like.front()], like, folds);
  piece.copies = board.cell_count();
  for (const Integer& side : piece.sides) piece.copies /= side;
  for (const bool rides : {true, false}) {
    for (const auto& [step, times] : rides ? rays : leaps) {
      StepTerm& term = piece.terms.emplace_back(StepTerm{{}, rides, times});
      for (const std::size_t axis : piece.axes) term.step.push_back(step[axis]);
    }
  }
}

double listed_coordinates(const Moves& moves, int k) {
  const PartCounts counts = count_parts(moves, k);
  return (counts.leaps + 2 * counts.lines) * k;
}

std::optional<RayTerms> oriented_terms(RayTerms piece, const Board& board, const Moves& moves) {
  const int k = board.dimension();
  const bool hyper_rook = moves.has(PartKind::axis_planes);
  const Moves steps = reversed(moves.without({PartKind::axis_planes}));
  if (listed_coordinates(steps, k) > max_ray_coordinates) return std::nullopt;
  const Context context;
  RayUnion sum(board, hyper_rook);
  std::vector<Part> wrapped;
  std::size_t lines = 0;
  for (Part& part : parts_of(steps, k, context)) {
    if (!sum.add(part) && !hyper_rook) lines += wrapped.emplace_back(std::move(part)).generators.size();
  }
  SignedSteps rays;
  SignedSteps leaps;
  if (lines * wrapped.size() > max_wrapped_lines * max_wrapped_lines || !sum.project(rays, leaps))
    return std::nullopt;
  if (!wrapped.empty()) piece.constant = count_round_torus(board, wrapped, context);
  move_even_lines_to_constant(rays, board.sides(), piece.constant);
  if (features_of(board).has(Feature::cylinder)) split_long_rays(rays, board.sides(), leaps);
  std::vector<std::size_t> axes = moving_axes(board, rays, leaps);
  if (axes.size() > max_moving_axes) return std::nullopt;
  piece.oriented = true;
  place_in_box(piece, board, std::move(axes), rays, leaps);
  return piece;
}

/// The bounds hold term by term, but for opposite rays along an axis, which are taken together.
HistogramBounds bounds_of_terms(const RayTerms& piece) {
  SignedSteps along_axes;
  for (const StepTerm& term : piece.terms) {
    if (term.rides && is_along_axis(term.step)) along_axes[term.step] = term.times;
  }
  HistogramBounds bounds{piece.constant, piece.constant};
  for (const Integer& side : piece.sides)
    bounds.entries = std::min(1e300, bounds.entries * approximate(side));
  for (const auto& [step, rides, times] : piece.terms) {
    const auto back = along_axes.find(opposite(step));
    const bool paired = rides && back != along_axes.end() && back->second == times;
    if (paired && step < back->first) continue;
    const Integer most = rides ? steps_that_fit(step, piece.sides) : Integer(1);
    const Integer fewest = paired ? Integer(most - 1) : Integer();
    bounds.least += times * (times > 0 ? fewest : most);
    bounds.most += times * (times > 0 ? most : fewest);
  }
  return bounds;
}

}  // namespace

std::vector<Displacement> RayTerms::directions(const StepTerm& term) const {
  return oriented ? std::vector<Displacement>{term.step}
                  : directions_of(term.step, static_cast<int>(sides.size()));
}

double RayTerms::count_directions(const StepTerm& term) const {
  return oriented ? 1 : approximate(safesquares::count_directions(term.step, static_cast<int>(sides.size())));
}

std::optional<RayTerms> ray_terms(const Board& board, const Moves& moves) {
  const Features features = features_of(board) | moves.features();
  if (!ray_support.includes(features) || moves.has(PartKind::diagonal_planes)) return std::nullopt;
  RayTerms piece;
  if (moves.has(PartKind::axis_planes)) piece.constant = hyper_rook_attackers(board);
  if (features.has(Feature::oriented_moves) || features.has(Feature::cylinder))
    return oriented_terms(std::move(piece), board, moves);

  // With all the symmetries, the directions of a step need not be listed yet.
  std::optional<std::vector<StepTerm>> terms = step_terms(moves, board, max_ray_terms);
  if (!terms) return std::nullopt;
  if (std::erase_if(*terms, [](const StepTerm& term) { return term.rides && term.step == Step{1}; }) > 0)
    piece.constant += line_rook_reach(board);
  piece.terms = *std::move(terms);
  piece.king = moves.has(PartKind::king);
  piece.king_corners_only = moves.has(PartKind::axis_planes);
  for (const AxisGroup& group : axis_groups(board)) add_group(piece, group.side, group.axes, true);
  return piece;
}

std::set<Integer> leap_starts(const RayTerms& piece, const LikeAxes& group) {
  std::set<Integer> starts;
  if (piece.king) starts.insert(1);
  for (const StepTerm& term : piece.terms) {
    if (term.rides) continue;
    if (piece.oriented) {
      // The group's other axes have the same legs.
      const Integer& leg = term.step[group.first];
      starts.insert(leg < 0 ? Integer(-leg) : Integer(group.side - leg));
    } else {
      for (const Integer& length : term.step) starts.insert({length, group.side - length});
    }
  }
  std::erase_if(starts, [end = group.end()](const Integer& start) { return start <= 0 || start >= end; });
  return starts;
}

HistogramBounds narrowed_on_cylinder(HistogramBounds bounds, const Board& board, const Moves& moves) {
  if (!features_of(board).has(Feature::cylinder) || !board.holes().empty()) return bounds;
  if (planes_wrap_as_on_torus(moves, board)) bounds.entries = 1;
  std::optional<HistogramBounds> own = line_piece_bounds(board, moves);
  if (!own && listed_coordinates(moves, board.dimension()) <= max_bounded_coordinates) {
    if (const std::optional<RayTerms> piece = ray_terms(board, moves)) own = bounds_of_terms(*piece);
  }
  if (!own) return bounds;
  bounds.least = std::max(bounds.least, own->least);
  bounds.most = std::min(bounds.most, own->most);
  bounds.entries = std::min({bounds.entries, own->entries, approximate(bounds.most - bounds.least + 1)});
  return bounds;
}

// What grows is a multiple of n / divisor, which is far longer than the piece's own steps.
LinearInN GrowingRays::in_n(const Integer& length) const {
  const Integer unit = n / divisor;
  const Integer units = floor_of(fraction(2 * length + unit, 2 * unit));
  return {fraction(units, divisor), length - units * unit};
}

std::optional<std::vector<GrowingRays>> growing_rays(const Family& family, const Context& context) {
  if (!ray_support.includes(family.features())) return std::nullopt;
  const std::optional<PolynomialClasses> classes =
      family.features().has(Feature::box) ? PolynomialClasses() : torus_period(family, context);
  if (!classes || classes->period > max_class_period) return std::nullopt;
  Integer steps = 1;
  for (const PartOrbit& orbit : family.moves.orbits()) {
    for (const Integer& leg : orbit.step) steps = leg.is_zero() ? steps : lcm(steps, leg);
  }
  // On such a board, every common multiple of parallel rays fits too often to be split into leaps.
  const Integer unit = 16 * max_leaps_for_a_ray * classes->period * steps * (steps + family.k) + 1;
  std::vector<GrowingRays> all;
  for (int divisor = 1; divisor <= classes->period; ++divisor) {
    if (classes->period % divisor != 0) continue;
    context.throw_if_stopped();
    const Integer n = divisor * unit;
    std::optional<RayTerms> piece = ray_terms(family.board(n), family.moves);
    // The same steps divide the sides of both boards, and so those of every board of the class.
    const Integer gap = n - divisor;
    const std::optional<RayTerms> next = ray_terms(family.board(n + gap), family.moves);
    const auto is_long_ray = [&](const StepTerm& term) { return term.rides && step_gcd(term.step) >= unit; };
    if (!piece || !next || std::ranges::any_of(piece->terms, is_long_ray)) return std::nullopt;
    const Rational rate = fraction(next->constant - piece->constant, gap);
    LinearInN constant{rate, piece->constant - floor_of(rate * n)};
    all.push_back({*classes, divisor, n, *std::move(piece), std::move(constant)});
  }
  return all;
}

}  // namespace safesquares
