// Whole turns round a torus change a signed sum by any multiple of g, the gcd of the sides. So a hyper-bishop
// reaches the displacements with a signed sum of 0 modulo g: for each choice of the others, the last
// coordinate may be any of their signed sums.
#include <numeric>

#include "base/integers.hpp"
#include "census/formulas.hpp"
#include "census/orbits.hpp"
#include "census/signed_sums.hpp"
#include "census/torus.hpp"

namespace safesquares {
namespace {

/// Classes of a displacement's coordinate by its residue up to sign. A queen leaves zero to its rook.
template <typename Count>
AxisClasses<Count> residue_classes(const AxisGroup& group, std::size_t modulus, bool without_zero) {
  const auto turns = static_cast<Count>(group.side / modulus);
  AxisClasses<Count> classes{group.axes.size(), std::vector<Count>(modulus / 2 + 1, 2 * turns)};
  if (modulus % 2 == 0) classes.sizes.back() = turns;
  classes.sizes.front() = without_zero ? Count(turns - 1) : turns;
  return classes;
}

template <typename Count>
Integer count_in_wrapped_planes(const CensusJob& job, const Integer& common, double seconds_each,
                                const Context& context) {
  const auto modulus = static_cast<std::size_t>(to_int64(common));
  const bool queen = job.moves.has(PartKind::axis_planes);
  std::vector<AxisClasses<Count>> classes;
  classes.reserve(job.groups.size());
  for (const AxisGroup& group : job.groups) classes.push_back(residue_classes<Count>(group, modulus, queen));
  const std::vector<Count> last_axis = classes.back().sizes;
  --classes.back().axes;

  struct Worker {
    SignedSums sums;
    Count reached;
  };
  std::vector<Worker> workers(static_cast<std::size_t>(context.threads()), {SignedSums::modulo(modulus), 0});
  Orbits<Count>(std::move(classes))
      .for_each(context, seconds_each,
                [&](std::size_t worker, std::size_t, const Tuple& tuple, const Count& cells) {
                  Count completions = 0;
                  for (const std::size_t sum : workers[worker].sums.of(tuple)) completions += last_axis[sum];
                  workers[worker].reached += cells * completions;
                });
  Integer attackers = queen ? hyper_rook_attackers(job.board) : Integer();
  for (const Worker& worker : workers) attackers += worker.reached;
  return attackers;
}

}  // namespace

std::optional<Plan<Integer>> plan_torus_planes(const CensusJob& job) {
  const std::optional<QueenParts> parts = as_hyper_piece(job.moves);
  if (!parts || !parts->bishop) return std::nullopt;
  Integer common;
  for (const AxisGroup& group : job.groups) common = gcd(common, group.side);
  const double residues = approximate(common / 2 + 1);
  double orbits = 1;
  for (const AxisGroup& group : job.groups) {
    const std::size_t axes = group.axes.size() - (&group == &job.groups.back() ? 1 : 0);
    orbits = std::min(1e300, orbits * SortedTuples::count(residues, axes));
  }
  const double k = job.board.dimension();
  const double seconds_each =
      (2 * k + 6 * std::min(residues, std::exp2(std::min(k - 2, 100.0)))) * job.operation_seconds();
  const auto count =
      job.fits_words() ? count_in_wrapped_planes<std::uint64_t> : count_in_wrapped_planes<Integer>;
  return Plan<Integer>{"planes",
                       {orbits * seconds_each, residues * k * (job.number_bytes() + 16)},
                       [=](const Context& context) { return count(job, common, seconds_each, context); }};
}

}  // namespace safesquares
