#include "census/orbits.hpp"

#include <cmath>

namespace safesquares {

Cost orbit_census_cost(const CensusJob& job, double orbits, double seconds_each) {
  const double entries = std::min(orbits, job.shape.entries);
  const double sorting = job.fits_words() ? 4e-8 : 4e-7;
  const double weighing = job.board.dimension() * job.operation_seconds();
  // A list may double before it is merged, and again as its vector grows.
  const double listed =
      std::min(orbits, job.threads * std::max<double>(2 * entries, Tally<std::uint64_t>::least_batch));
  return {orbits * (seconds_each + weighing + sorting), (5 * listed + 2 * entries) * job.number_bytes()};
}

}  // namespace safesquares
