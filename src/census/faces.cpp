// The method "faces", for flat bishops and flat queens on a box. A move that changes just the axes of a set T
// is a hyper-bishop's move on the face of the board with those axes. So a cell's attackers are a rook's, plus
// a signed sum of the hyper-bishop's over the faces through the cell with at most m + 1 axes. docs/flats.md
// derives the signs.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/flats.hpp"
#include "census/census_plan.hpp"
#include "census/orbits.hpp"
#include "census/rooks.hpp"

namespace safesquares {
namespace {

/// More faces would take long to plan, and then the board has so few rings that "prefix" is quick.
constexpr double most_faces = 3000;

/// The sides of a face ascend.
using Face = std::vector<Integer>;

Problem bishop_on(const Face& face) { return {Board::box(face), Piece::parse("hyper-bishop"), Model()}; }

class FaceSum {
 public:
  /// Gives nothing unless the moves are a flat bishop's, perhaps with a rook's of no higher dimension.
  static std::optional<FaceSum> of(const CensusJob& job) {
    const int k = job.board.dimension();
    int bishop = 0;
    int rook = 0;
    for (const PartOrbit& orbit : job.moves.orbits()) {
      const std::optional<FlatOrbit> flat = orbit.kind == PartKind::rider && orbit.step == Step{1}
                                                ? FlatOrbit{{1}, 1}
                                                : as_flat_orbit(orbit, k);
      if (!flat || !(flat->is_rook() || flat->is_bishop())) return std::nullopt;
      int& dimension = flat->is_rook() ? rook : bishop;
      dimension = std::max(dimension, flat->dimension);
    }
    if (bishop == 0 || bishop == k - 1 || rook > bishop) return std::nullopt;
    FaceSum sum;
    for (int axes = 0; axes <= bishop + 1; ++axes) {
      sum.faces += approximate(binomial(k, axes));
      if (sum.faces > most_faces) return std::nullopt;
      Integer& times = sum.times.emplace_back();
      for (int more = std::max(0, rook + 1 - axes); axes + more <= bishop + 1; ++more)
        times += (more % 2 == 0 ? 1 : -1) * binomial(k - axes, more);
    }
    // On a face with no axis or one, the hyper-bishop has only its own cell.
    sum.constant = rook_attackers(job.groups, rook, {}) + sum.times[0] + k * sum.times[1];
    return sum;
  }

  /// Visits the ascending lists of two axes or more that `chosen` can be extended to.
  void for_each_face(std::size_t k, const std::function<void(const Tuple&)>& visit, Tuple chosen = {}) const {
    if (chosen.size() >= 2) visit(chosen);
    if (chosen.size() + 1 == times.size()) return;
    chosen.push_back(chosen.empty() ? 0 : chosen.back() + 1);
    for (; chosen.back() < k; ++chosen.back()) for_each_face(k, visit, chosen);
  }

  /// Entry j is how often a face with j axes counts.
  std::vector<Integer> times;
  Integer constant;
  double faces = 0;
};

std::uint64_t low_word(Integer value) {
  mpz_fdiv_r_2exp(raw(value), raw(value), 64);
  return value.convert_to<std::uint64_t>();
}

/// A letter is a side and a distance from the nearer edge. A ring is an ascending word of k letters, and its
/// faces are its subwords. The sums wrap round, and are right in the end.
class FaceTables {
 public:
  FaceTables(const CensusJob& job, const FaceSum& sum, const std::map<Face, Plan<AttackerMap>>& plans,
             const Context& context)
      : constant_(low_word(sum.constant)), tables_(sum.times.size()) {
    for (const AxisGroup& group : job.groups) {
      first_letters_.resize(first_letters_.size() + group.axes.size(), letters_.size());
      for (std::size_t distance = 0; distance < half_side(group.side); ++distance)
        letters_.emplace_back(group.side, distance + 1);
    }
    words_ = SortedTuples(letters_.size(), tables_.size() - 1);
    std::map<Face, AttackerMap> maps;
    for (const auto& [face, plan] : plans) maps[face] = plan.run(context);
    for (std::size_t axes = 1; axes < tables_.size(); ++axes) {
      tables_[axes].resize(words_.count_below(letters_.size(), axes));
      if (axes > 1) fill(axes, low_word(sum.times[axes]), maps, context);
    }
  }

  std::uint64_t attackers(const Tuple& ring) const { return constant_ + subwords(ring, 0, 1, 0); }

 private:
  void fill(std::size_t axes, std::uint64_t times, const std::map<Face, AttackerMap>& maps,
            const Context& context) {
    constexpr std::size_t task_length = 1000;
    TupleProduct words;
    words.add_group(letters_.size(), axes);
    std::vector<std::pair<Face, Cell>> scratch(static_cast<std::size_t>(context.threads()),
                                               {Face(axes), Cell(axes)});
    words.for_each(task_length, context, [&](std::size_t worker, std::size_t rank, const Tuple& word) {
      auto& [face, cell] = scratch[worker];
      for (std::size_t axis = 0; axis < axes; ++axis) std::tie(face[axis], cell[axis]) = letters_[word[axis]];
      if (const auto map = maps.find(face); map != maps.end())
        tables_[axes][rank] = times * low_word(map->second(cell));
    });
  }

  /// Adds up the words that go on from one of some rank, with their letter number `length` from `first` on.
  std::uint64_t subwords(const Tuple& ring, std::size_t first, std::size_t length, std::size_t rank) const {
    std::uint64_t sum = 0;
    const std::vector<std::uint64_t>& table = tables_[length];
    for (std::size_t axis = first; axis < ring.size(); ++axis) {
      const std::size_t longer = rank + words_.count_below(first_letters_[axis] + ring[axis], length);
      sum += table[longer];
      if (length < words_.length()) sum += subwords(ring, axis + 1, length + 1, longer);
    }
    return sum;
  }

  std::uint64_t constant_;
  std::vector<std::vector<std::uint64_t>> tables_;
  /// Each is a side, and a coordinate from 1.
  std::vector<std::pair<Integer, Integer>> letters_;
  std::vector<std::size_t> first_letters_;
  SortedTuples words_{1, 1};
};

}  // namespace

HistogramPlan plan_faces_census(const CensusJob& job) {
  const std::optional<FaceSum> sum = FaceSum::of(job);
  if (!sum || !job.fits_words()) return std::nullopt;
  const std::vector<Integer> sides = with_ascending_sides(job.board).sides();
  double letters = 0;
  for (const AxisGroup& group : job.groups) letters += approximate((group.side + 1) / 2);
  const double words = SortedTuples::count(letters + 1, sum->times.size() - 1);
  const double seconds_each = 3 * sum->faces * seconds_per::word_operation;
  Cost cost = orbit_census_cost(job, job.rings(), seconds_each) +
              Cost{words * seconds_per::map_operation, 8 * words + 100 * letters};
  std::map<Face, Plan<AttackerMap>> plans;
  sum->for_each_face(sides.size(), [&](const Tuple& axes) {
    Face face;
    for (const std::size_t axis : axes) face.push_back(sides[axis]);
    if (plans.contains(face)) return;
    const CensusJob on_face(bishop_on(face), Context().with_threads(job.threads));
    plans[face] = plan_prefix_map(on_face, {std::nullopt, on_face.rings()}).value();
    cost = cost + plans[face].cost;
  });
  const auto run = [=](const Context& context) {
    const FaceTables tables(job, *sum, plans, context);
    return ring_orbits<std::uint64_t>(job.groups)
        .census(context, seconds_each,
                [&](std::size_t /*rank*/, const Tuple& ring) { return tables.attackers(ring); });
  };
  return Plan<Histogram>{.cost = cost, .run = run};
}

MapPlan plan_faces_map(const CensusJob& job, const MapUse& use) {
  const std::optional<FaceSum> sum = FaceSum::of(job);
  if (!sum || !use.only) return std::nullopt;
  // Faces with the same sides and coordinates are counted once.
  std::map<std::vector<std::pair<Integer, Integer>>, Integer> faces;
  sum->for_each_face(use.only->size(), [&](const Tuple& axes) {
    std::vector<std::pair<Integer, Integer>> letters;
    for (const std::size_t axis : axes) {
      const Integer& side = job.board.sides()[axis];
      letters.emplace_back(side, edge_distance((*use.only)[axis], side) + 1);
    }
    std::sort(letters.begin(), letters.end());
    faces[letters] += sum->times[axes.size()];
  });
  Cost cost;
  std::vector<std::pair<Integer, Plan<Integer>>> terms;
  for (const auto& [letters, times] : faces) {
    Face face;
    Cell cell;
    for (const auto& [side, coordinate] : letters) {
      face.push_back(side);
      cell.push_back(coordinate);
    }
    const Cost one = terms.emplace_back(times, plan_attackers(bishop_on(face), cell, {})).second.cost;
    cost = one_after_another(cost, one);
  }
  const auto run = [terms, constant = sum->constant](const Context& context) -> AttackerMap {
    Integer attackers = constant;
    for (const auto& [times, plan] : terms) attackers += times * plan.run(context);
    return [attackers](const Cell& /*cell*/) { return attackers; };
  };
  return Plan<AttackerMap>{.cost = cost, .run = run};
}

}  // namespace safesquares
