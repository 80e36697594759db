// Line-bishops and line-queens on a cube, ring by ring, in O(k) steps each.
#include <algorithm>

#include "base/integers.hpp"
#include "census/formulas.hpp"
#include "census/orbits.hpp"

namespace safesquares {
namespace {

bool is_line_bishop_on_cube(const CensusJob& job) {
  const std::optional<QueenParts> parts = as_line_piece(job.moves);
  return parts && parts->bishop && job.board.is_cube() && !job.board.is_torus();
}

/// `distances` are from the nearer edges, ascending.
template <typename Count, typename Distances>
Count attackers_on_lines(Count corner, const Distances& distances) {
  for (std::size_t index = 0; index < distances.size(); ++index) {
    corner += static_cast<Count>(distances[index]) * (2 * (distances.size() - 1 - index));
  }
  return corner;
}

template <typename Count>
Histogram lines_histogram(const AxisGroup& group, const Integer& corner, double seconds_each,
                          const Context& context) {
  const auto least = static_cast<Count>(corner);
  return ring_orbits<Count>({group}).census(context, seconds_each, [&](std::size_t, const Tuple& tuple) {
    return attackers_on_lines(least, tuple);
  });
}

}  // namespace

HistogramPlan plan_lines_census(const CensusJob& job) {
  if (!is_line_bishop_on_cube(job)) return std::nullopt;
  const double seconds_each = job.board.dimension() * job.operation_seconds();
  const auto histogram = job.fits_words() ? lines_histogram<std::uint64_t> : lines_histogram<Integer>;
  return Plan<Histogram>{"lines", orbit_census_cost(job, job.rings(), seconds_each),
                         [=, group = job.groups.front(), corner = job.shape.least](const Context& context) {
                           return histogram(group, corner, seconds_each, context);
                         }};
}

MapPlan plan_lines_map(const CensusJob& job, const MapUse& use) {
  if (!is_line_bishop_on_cube(job)) return std::nullopt;
  AttackerMap map = [side = job.groups.front().side, corner = job.shape.least](const Cell& cell) {
    std::vector<Integer> distances;
    for (const Integer& coordinate : cell) distances.push_back(edge_distance(coordinate, side));
    std::sort(distances.begin(), distances.end());
    return attackers_on_lines(corner, distances);
  };
  return Plan<AttackerMap>{
      "lines", {use.questions * job.board.dimension() * 1.5e-7, 0}, [map](const Context&) { return map; }};
}

}  // namespace safesquares
