// The method "cosets", for any piece but a predicate on a torus of any size.
//
// The moves are a signed sum of cosets (census/cosets.hpp). Two cosets A and B + d share |A| |B| / |A - B|
// members if d lies in A - B, and otherwise none. So the attackers that x shares with x + d are a signed sum
// of cosets too, and the histogram of that sum comes from the sizes of their intersections.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/cosets.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares::pairs {
namespace {

CosetSum shared_attackers(const CosetSum& moves, const Context& context) {
  CosetSum shared;
  for (const auto& [first, first_coefficient] : moves) {
    context.throw_if_stopped();
    const Integer weight = first_coefficient * first.size();
    for (const auto& [second, second_coefficient] : moves) {
      const Coset difference = first.minus(second);
      add_coefficient(shared, difference, weight * second_coefficient * second.size() / difference.size());
    }
  }
  return shared;
}

/// A coset and its polynomial take about so many bytes.
double bytes_per_term(std::size_t k) { return 2500 + 60 * static_cast<double>(k * k); }

/// Counts the displacements that have each value. The sum of t^value is that of the product of 1 + (t^c - 1)
/// [d in C] over the cosets C with their coefficients c. Multiplied out, that gives each intersection a
/// polynomial.
std::map<Integer, Integer> count_values(const CosetSum& function, const Coset& torus, std::size_t k,
                                        const Context& context) {
  // The exponents are as large as the board, so the polynomials are sparse.
  using SparsePolynomial = std::map<Integer, Integer>;
  // Small cosets go first, since they make few new intersections.
  std::vector<std::pair<Coset, Integer>> factors(function.begin(), function.end());
  std::ranges::stable_sort(
      factors, [](const auto& left, const auto& right) { return left.first.size() < right.first.size(); });
  std::map<Coset, SparsePolynomial> product{{torus, {{0, 1}}}};
  for (const std::pair<Coset, Integer>& factor : factors) {
    for_each_meeting(product, factor.first, context, [&](const SparsePolynomial& terms, const Coset& common) {
      SparsePolynomial& target = product[common];
      for (const auto& [exponent, coefficient] : terms) {
        add_coefficient<Integer>(target, exponent + factor.second, coefficient);
        add_coefficient<Integer>(target, exponent, -coefficient);
      }
    });
    std::erase_if(product, [](const auto& entry) { return entry.second.empty(); });
    check_resource_limits({0, static_cast<double>(product.size()) * bytes_per_term(k)}, context,
                          "the intersections of the piece's lines");
  }
  SparsePolynomial counts;
  for (const auto& [coset, terms] : product) {
    for (const auto& [exponent, coefficient] : terms)
      add_coefficient(counts, exponent, coefficient * coset.size());
  }
  return counts;
}

Histogram count_by_cosets(const CensusJob& job, const Context& context) {
  const std::size_t k = job.board.sides().size();
  CosetSum moves = move_indicator(job.board, job.moves, context);
  if (!attacks_own_cell(job.model.own_cell())) add_coefficient(moves, Coset::origin(job.board.sides()), -1);
  const Integer attackers = sum_over_torus(moves);
  const Coset torus = Coset::whole(job.board.sides());
  std::map<Integer, Integer> pairs;
  for (const auto& [shared, displacements] :
       count_values(shared_attackers(moves, context), torus, k, context))
    pairs[2 * attackers - shared] = displacements * job.board.cell_count();
  return Histogram::from_map(pairs);
}

/// Estimates the terms of the moves. Their number depends on the divisors of the sides, so they are counted
/// if that is quick beside the job.
double count_move_terms(const CensusJob& job, const PartCounts& counts) {
  const double parts = counts.lines + counts.planes + counts.leaps + 1;
  const int k = job.board.dimension();
  const double guess = parts + count_flats(job.moves, k) + counts.lines / 2;
  if (parts * guess * k * k > 1e5 || job.board.cell_count() < 100'000 ||
      bit_length(job.board.cell_count()) > 10'000)
    return guess;
  return static_cast<double>(move_indicator(job.board, job.moves, Context().with_threads(1)).size());
}

}  // namespace

std::optional<PairPlan> plan_cosets(const CensusJob& job) {
  const int k = job.board.dimension();
  // In more dimensions, even a rook has too many intersections.
  constexpr int max_dimension = 30;
  if (k > max_dimension) return std::nullopt;
  const PartCounts counts = count_parts(job.moves, k);
  const double terms = count_move_terms(job, counts);
  // These formulas are fitted to measurements. The sums of short steps meet in few new subgroups, and those
  // of planes in many.
  const bool short_steps =
      std::ranges::all_of(job.moves.riders(), [](const Step& step) { return step.back() == 1; });
  const double factors = counts.planes > 0 ? std::pow(terms, 1.35) : 0.35 * terms * terms;
  const double growth = counts.planes > 0 ? std::pow(factors, std::min(0.4 * k - 1, 1.5))
                        : short_steps     ? 1
                                          : 0.35 * std::sqrt(factors);
  const double intersections = 2 * factors * std::max(growth, 1.0);
  const double limbs = 1 + static_cast<double>(bit_length(job.board.cell_count())) / (1000 * k);
  const Cost cost{
      (5000 + factors * intersections * k * k * limbs * limbs * 10) * seconds_per::integer_operation,
      intersections * limbs * bytes_per_term(job.board.sides().size())};
  return PairPlan{{.cost = cost, .run = std::bind_front(count_by_cosets, job)}, factors + 4};
}

}  // namespace safesquares::pairs
