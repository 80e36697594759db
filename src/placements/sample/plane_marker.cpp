// A cell is safe from hyper-rooks when it shares no coordinate with any of them. So the safe cells form a
// smaller box, and a trial only counts the coordinates in use along each axis.
#include <algorithm>
#include <vector>

#include "board/grid.hpp"
#include "placements/sample/divider.hpp"
#include "placements/sample/marker.hpp"

namespace safesquares {
namespace {

struct PlaneSizes {
  Point sides;
  std::int64_t pieces;
};

class PlaneMarker {
 public:
  explicit PlaneMarker(const std::shared_ptr<const PlaneSizes>& sizes) : sides_(sizes->sides) {
    for (const std::int64_t side : sides_)
      used_.emplace_back(side, static_cast<double>(std::min(side, sizes->pieces)));
  }

  [[gnu::always_inline]] void place(CellSpan cells, const Context& /*context*/) {
    rest_.assign(cells.begin(), cells.end());
    coordinates_.resize(cells.size());
    for (std::size_t axis = sides_.size() - 1; axis > 0; --axis) {
      const Divider by_side(static_cast<std::uint64_t>(sides_[axis]));
      for (std::size_t index = 0; index < cells.size(); ++index) {
        const auto [rest, coordinate] = by_side(static_cast<std::uint64_t>(rest_[index]));
        coordinates_[index] = static_cast<std::int64_t>(coordinate);
        rest_[index] = static_cast<std::int64_t>(rest);
      }
      used_[axis].insert_each(coordinates_, [](std::size_t) {});
    }
    used_.front().insert_each(rest_, [](std::size_t) {});
  }

  std::int64_t take_safe_count(const Context& /*context*/) {
    std::int64_t safe = 1;
    for (std::size_t axis = 0; axis < sides_.size(); ++axis) safe *= sides_[axis] - used_[axis].take_count();
    return safe;
  }

 private:
  Point sides_;
  std::vector<CellSet> used_;
  std::vector<std::int64_t> rest_;
  std::vector<std::int64_t> coordinates_;
};

}  // namespace

MarkerPlan plan_plane_marker(const SampledProblem& problem) {
  const std::optional<QueenParts> parts =
      problem.board.dimension() == 2 ? as_line_piece(problem.moves) : as_hyper_piece(problem.moves);
  if (!parts || parts->bishop || !attacks_own_cell(problem.model.own_cell())) return std::nullopt;
  const double pieces = std::min(approximate(problem.p), 1e50);
  Cost trial;
  for (const Integer& side : problem.board.sides()) {
    const double length = approximate(side);
    trial = trial + CellSet::cost(length, std::min(length, pieces)) + Cost{5e-9 + 1e-9 * pieces, 0};
  }
  const auto run = [=](const Context&) {
    return samplers_with<PlaneMarker>(problem, PlaneSizes{Grid(problem.board).sides(), to_int64(problem.p)});
  };
  return SamplerPlan{{"planes", {}, run}, trial};
}

}  // namespace safesquares
