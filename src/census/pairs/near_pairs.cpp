// The method "near-pairs", for leapers, kings and single steps on a whole board of any size. Count every pair
// as though its cells shared no attacker, which is the census convolved with itself. Then correct the pairs
// that do share one: their displacements are the differences of two moves, and do not grow in number with the
// board.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/pairs/coverage.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares::pairs {
namespace {

using Weights = std::map<Integer, Integer>;

class NearPairs {
 public:
  NearPairs(const CensusJob& job, Orientation orientation, const Context& context)
      : board_(job.board),
        orientation_(std::move(orientation)),
        sides_(board_.sides()),
        zero_(sides_.size()),
        context_(context),
        coverage_(sides_) {
    for (Part& leap : parts_of(orientation_.moves, board_.dimension(), context)) {
      context.throw_if_stopped();
      wrap(leap.offset);
      if (fits_board(leap.offset, sides_) && leap.offset != zero_) moves_.insert(std::move(leap.offset));
    }
    if (attacks_own_cell(job.model.own_cell())) moves_.insert(zero_);
  }

  /// Counts the pairs as though their cells shared no attacker.
  Weights apart() {
    Weights pairs;
    const Weights cells = cells_by_count(flat_moves(), zero_);
    for (const auto& [first, first_cells] : cells) {
      context_.throw_if_stopped();
      for (const auto& [second, second_cells] : cells) pairs[first + second] += first_cells * second_cells;
    }
    return pairs;
  }

  void correct(Weights& pairs) {
    for (const Displacement& d : differences()) correct_pairs_at(pairs, d);
  }

 private:
  void wrap(Displacement& offset) const {
    for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
      if (orientation_.axes[axis].wraps) mpz_mod(raw(offset[axis]), raw(offset[axis]), raw(sides_[axis]));
    }
  }

  Displacement sum(Displacement left, const Displacement& right) const {
    context_.throw_if_stopped();
    for (std::size_t axis = 0; axis < left.size(); ++axis) left[axis] += right[axis];
    wrap(left);
    return left;
  }

  Displacement representative(Displacement offset) const {
    orientation_.to_representative(offset, sides_);
    return offset;
  }

  std::vector<Integer> flat_moves() const {
    std::vector<Integer> flat;
    for (const Displacement& move : moves_) flat.insert(flat.end(), move.begin(), move.end());
    return flat;
  }

  /// The representatives of the displacements at which two cells can share an attacker.
  std::set<Displacement> differences() const {
    std::set<Displacement> found;
    const bool oriented = orientation_.moves.features().has(Feature::oriented_moves);
    for (const Displacement& first : moves_) {
      if (!oriented && first != representative(first)) continue;
      const Displacement back = opposite(first);
      for (const Displacement& second : moves_) {
        Displacement d = sum(back, second);
        if (!fits_board(d, sides_)) continue;
        d = representative(std::move(d));
        if (*std::ranges::min_element(d) >= 0) found.insert(std::move(d));
      }
    }
    return found;
  }

  /// Takes out the pairs at displacement d with their shared attackers counted twice, and puts them back.
  void correct_pairs_at(Weights& pairs, const Displacement& d) {
    std::vector<Integer> twice = flat_moves();
    std::vector<Integer> once = twice;
    for (const Displacement& move : moves_) {
      const Displacement shifted = sum(move, d);
      twice.insert(twice.end(), shifted.begin(), shifted.end());
      if (!moves_.contains(shifted)) once.insert(once.end(), shifted.begin(), shifted.end());
    }
    const Integer orbit = orientation_.orbit_size(d, sides_);
    for (const auto& [count, cells] : cells_by_count(std::move(twice), d)) pairs[count] -= orbit * cells;
    for (const auto& [count, cells] : cells_by_count(std::move(once), d)) pairs[count] += orbit * cells;
  }

  /// Counts the cells x with x + d on the board, by how many of the offsets stay on it.
  Weights cells_by_count(std::vector<Integer> offsets, Displacement d) {
    if (board_.is_torus()) return {{offsets.size() / sides_.size(), board_.cell_count()}};
    // Nothing leaves the board along an axis that wraps.
    for (std::size_t axis = 0; axis < d.size(); ++axis) {
      if (!orientation_.axes[axis].wraps) continue;
      d[axis] = 0;
      for (std::size_t at = axis; at < offsets.size(); at += d.size()) offsets[at] = 0;
    }
    coverage_.count(offsets, d, context_);
    std::vector<Integer> cells(offsets.size() / sides_.size() + 1);
    weigh_blocks(cells, 0, 0, 1);
    Weights weights;
    for (std::size_t count = 0; count < cells.size(); ++count) {
      if (cells[count] != 0) weights.emplace(count, std::move(cells[count]));
    }
    return weights;
  }

  void weigh_blocks(std::vector<Integer>& cells, std::size_t axis, std::size_t block, const Integer& volume) {
    context_.throw_if_stopped();
    Integer length;
    const Integer* start = zero_.data();
    for (const Integer& end : coverage_.ends(axis)) {
      mpz_sub(raw(length), raw(end), raw(*start));
      if (axis + 1 < sides_.size()) {
        weigh_blocks(cells, axis + 1, block, volume * length);
      } else {
        mpz_addmul(raw(cells[coverage_.counts()[block]]), raw(volume), raw(length));
      }
      start = &end;
      block += coverage_.stride(axis);
    }
  }

  Board board_;
  Orientation orientation_;
  std::vector<Integer> sides_;
  Displacement zero_;
  Context context_;
  Coverage<Integer> coverage_;
  std::set<Displacement> moves_;
};

Histogram count_by_near_pairs(const CensusJob& job, const Context& context) {
  std::optional<Weights> pairs;
  for (const Orientation& orientation : orientations_of(job)) {
    NearPairs near(job, orientation, context);
    if (!pairs) pairs = near.apart();
    near.correct(*pairs);
  }
  return Histogram::from_map(pairs.value());
}

/// A bound on the orbits of differences of two leaps: a coordinate takes one of few values, and in few places
/// is it not zero.
double orbits_by_coordinates(const Board& board, bool alike, const std::set<Integer>& lengths,
                             std::size_t moved_axes) {
  if (lengths.empty()) return 1;
  const auto distinct = static_cast<double>(lengths.size());
  const double values = 1 + std::min(distinct * (distinct + 1), 2 * approximate(*lengths.rbegin()));
  if (!alike) return std::pow(values, board.dimension());
  double orbits = 1;
  for (std::size_t axis = 0; axis < std::min(moved_axes, board.sides().size()); ++axis)
    orbits *= (values + static_cast<double>(axis)) / static_cast<double>(axis + 1);
  return orbits;
}

/// A second bound on those orbits, on a cube: two leaps lay some of their coordinates on the same axes, with
/// equal or opposite signs.
double orbits_by_overlays(const std::vector<Step>& leaps) {
  std::map<double, double> leaps_by_axes{{0, 1}};
  for (const Step& leap : leaps) ++leaps_by_axes[static_cast<double>(leap.size())];
  double orbits = 0;
  for (const auto& [first, firsts] : leaps_by_axes) {
    for (const auto& [second, seconds] : leaps_by_axes) {
      double ways = firsts * seconds;
      for (int shared = 0; shared <= std::min(first, second); ++shared) {
        orbits += ways;
        ways *= 2 * (first - shared) * (second - shared) / (shared + 1);
      }
    }
  }
  return orbits;
}

}  // namespace

std::optional<PairPlan> plan_near_pairs(const CensusJob& job) {
  const Moves& moves = job.moves;
  const int k = job.board.dimension();
  const auto orientations = static_cast<double>(orientations_of(job).size());
  const bool alike = job.groups.size() == 1 && !moves.features().has(Feature::oriented_moves);
  std::vector<Step> leaps = leaps_of(moves, k);
  for (Displacement& step : moves.steps(PartKind::oriented_step)) {
    std::erase(step, 0);
    for (Integer& length : step) length = abs(length);
    leaps.push_back(std::move(step));
  }
  const double offsets = 1 + count_parts(moves, k).leaps;
  std::set<Integer> lengths;
  for (const Step& leap : leaps) lengths.insert(leap.begin(), leap.end());
  // Counts are 32 bits wide. The moves alone would fill over 100 GB.
  if (offsets > 1e9 || orientations == 0) return std::nullopt;

  const auto distinct = static_cast<double>(lengths.size());
  std::size_t moved_axes = 0;
  for (const Step& leap : leaps) moved_axes = std::max(moved_axes, 2 * leap.size());
  const double sums = orientations * offsets * (alike ? 1 + static_cast<double>(leaps.size()) : offsets / 2);
  const double orbits = std::min({sums, count_representatives(job),
                                  orientations * orbits_by_coordinates(job.board, alike, lengths, moved_axes),
                                  alike ? orbits_by_overlays(leaps) : sums});

  double blocks = 1;
  for (std::size_t axis = 0; axis < job.board.sides().size(); ++axis) {
    if (job.board.wraps()[axis]) continue;
    const double cuts = (axis < moved_axes && !moves.has(PartKind::king) ? 3 : 2) * distinct;
    blocks *= std::min(cuts + 1, approximate(job.board.sides()[axis]));
  }
  const double limbs = 1 + static_cast<double>(bit_length(job.groups.back().side)) / 64;
  const Cost cost{
      limbs * k *
          (sums * 2 * seconds_per::allocation +
           orbits * (offsets * 10 * seconds_per::allocation + blocks * 2 * seconds_per::word_operation)),
      (offsets * 8 + orbits) * k * (48 + 8 * limbs) + blocks * 16};
  return PairPlan{{.cost = cost, .run = std::bind_front(count_by_near_pairs, job)}};
}

}  // namespace safesquares::pairs
