// The method "differing-axes", for rooks on a whole board of any size. The union depends only on the set of
// axes on which the two cells differ, and N prod (n_i - 1) ordered pairs differ on just the axes i of a set.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/pairs/methods.hpp"
#include "census/rooks.hpp"

namespace safesquares::pairs {
namespace {

using Weights = std::map<Integer, Integer>;

/// Adds the pairs of each cell with so many `partners`. The `size` of a union counts both cells as their own
/// attackers, and `unattacked` counts those of the two that the other does not attack.
void add_unions(Weights& pairs, const CensusJob& job, const Integer& size, const Integer& partners,
                int unattacked) {
  if (partners == 0) return;
  pairs[attacks_own_cell(job.model.own_cell()) ? size : size - unattacked] +=
      job.board.cell_count() * partners;
}

/// Two line-rooks share a whole line if they differ on one axis, two cells if on two, and else nothing.
Histogram line_rook_pairs(const CensusJob& job) {
  Integer one_axis = 0;
  Integer two_axes = 0;
  for (const Integer& side : job.board.sides()) {
    two_axes += one_axis * (side - 1);
    one_axis += side - 1;
  }
  const Integer attackers = one_axis + 1;
  Weights pairs;
  add_unions(pairs, job, attackers, 1, 1);
  for (const Integer& side : job.board.sides()) add_unions(pairs, job, 2 * attackers - side, side - 1, 0);
  add_unions(pairs, job, 2 * attackers - 2, two_axes, 2);
  add_unions(pairs, job, 2 * attackers, job.board.cell_count() - attackers - two_axes, 2);
  return Histogram::from_map(pairs);
}

/// Counts the cells that are within a radius of both cells of a pair. Distance is the number of axes on which
/// two cells differ; for a rook that reaches most cells it is the number on which they agree, so that the
/// cells counted are those that escape both rooks.
///
/// A polynomial has a term s^i t^j for the cells to which i axes add distance from just one of the pair, and
/// j axes add distance from both. Only the terms with i + 2j <= 2 radius matter.
class BallOverlap {
 public:
  using Polynomial = std::vector<Integer>;

  BallOverlap(int k, int m) : escapes_(k - m <= m), radius_(escapes_ ? k - m - 1 : m) {}

  bool counts_escapes() const { return escapes_; }
  int radius() const { return radius_; }
  /// Pairs that differ on more axes have no cell in common.
  int most_differing(int k) const { return escapes_ ? k : 2 * radius_; }

  Polynomial one() const {
    Polynomial unit(place(0, radius_) + 1);
    unit.front() = 1;
    return unit;
  }

  /// The factor of some axes of one side, on so many of which the pair agrees and differs.
  Polynomial of_axes(const Integer& side, int agreeing, int differing) const {
    Polynomial agree(place(0, radius_) + 1);
    Polynomial differ = agree;
    for (int j = 0; j <= std::min(agreeing, radius_); ++j)
      agree[place(0, j)] = binomial(agreeing, j) * power(side - 1, escapes_ ? agreeing - j : j);
    for (int i = 0; i <= std::min(differing, 2 * radius_); ++i) {
      const int j = escapes_ ? 0 : differing - i;
      if (matters(i, j)) differ[place(i, j)] = binomial(differing, i) * power(side - 2, differing - i);
    }
    return times(agree, differ);
  }

  Polynomial times(const Polynomial& left, const Polynomial& right) const {
    Polynomial product(left.size());
    for_each_term(left, [&](int i, int j, const Integer& factor) {
      for_each_term(right, [&](int more_i, int more_j, const Integer& other) {
        if (matters(i + more_i, j + more_j)) product[place(i + more_i, j + more_j)] += factor * other;
      });
    });
    return product;
  }

  /// Counts for each term the ways in which its i axes can add to one distance or the other, so that neither
  /// passes the radius.
  Polynomial ways(const Context& context) const {
    Polynomial counts(place(0, radius_) + 1);
    for (int i = 0; i <= 2 * radius_; ++i) {
      context.throw_if_stopped();
      Integer left = Integer(1) << i;
      // Each distance needs at least i + j - radius of the axes.
      for (int j = 0, fewest = 0; matters(i, j); ++j) {
        for (; fewest < i + j - radius_; ++fewest) left -= 2 * binomial(i, fewest);
        counts[place(i, j)] = left;
      }
    }
    return counts;
  }

 private:
  bool matters(int i, int j) const { return i + 2 * j <= 2 * radius_; }
  std::size_t place(int i, int j) const {
    return static_cast<std::size_t>(j) * static_cast<std::size_t>(2 * radius_ + 1) +
           static_cast<std::size_t>(i);
  }

  template <typename Visit>
  void for_each_term(const Polynomial& polynomial, const Visit& visit) const {
    for (int j = 0; j <= radius_; ++j) {
      for (int i = 0; matters(i, j); ++i) {
        if (!polynomial[place(i, j)].is_zero()) visit(i, j, polynomial[place(i, j)]);
      }
    }
  }

  bool escapes_;
  int radius_;
};

Histogram flat_rook_pairs(const CensusJob& job, int m, const Context& context) {
  struct Class {
    int differing;
    Integer partners;
    BallOverlap::Polynomial overlap;
  };
  const BallOverlap balls(job.board.dimension(), m);
  const int most_differing = balls.most_differing(job.board.dimension());
  const Integer twice = 2 * rook_attackers(job.groups, m, context);
  const BallOverlap::Polynomial ways = balls.ways(context);
  Weights pairs;
  Integer far = job.board.cell_count();
  const auto finish = [&](const Class& each) {
    const Integer size = (balls.counts_escapes() ? job.board.cell_count() : twice) -
                         std::inner_product(ways.begin(), ways.end(), each.overlap.begin(), Integer());
    add_unions(pairs, job, size, each.partners, each.differing == 0 ? 1 : each.differing > m ? 2 : 0);
    far -= each.partners;
  };

  std::vector<Class> classes{{0, 1, balls.one()}};
  for (const AxisGroup& group : job.groups) {
    const auto axes = static_cast<int>(group.axes.size());
    std::vector<Class> longer;
    for (int differing = 0; differing <= (group.side == 1 ? 0 : std::min(axes, most_differing));
         ++differing) {
      const Integer partners = binomial(axes, differing) * power(group.side - 1, differing);
      const BallOverlap::Polynomial factor = balls.of_axes(group.side, axes - differing, differing);
      for (const Class& shorter : classes) {
        context.throw_if_stopped();
        if (shorter.differing + differing > most_differing) continue;
        Class joined{shorter.differing + differing, shorter.partners * partners,
                     balls.times(shorter.overlap, factor)};
        &group == &job.groups.back() ? finish(joined) : longer.push_back(std::move(joined));
      }
    }
    classes = std::move(longer);
  }
  add_unions(pairs, job, twice, far, 2);
  return Histogram::from_map(pairs);
}

/// Counts the ways to say on how many axes of each group a pair differs, with at most `most` in all.
double count_pair_classes(const CensusJob& job, int most) {
  std::vector<double> ways(static_cast<std::size_t>(most) + 1, 1);
  for (const AxisGroup& group : job.groups) {
    const std::size_t choices = group.side == 1 ? 1 : group.axes.size() + 1;
    std::partial_sum(ways.begin(), ways.end(), ways.begin());
    for (std::size_t total = ways.size(); total-- > choices;) ways[total] -= ways[total - choices];
    if (ways.back() > 1e15) return 1e100;
  }
  return ways.back();
}

}  // namespace

std::optional<PairPlan> plan_differing_axes(const CensusJob& job) {
  const int k = job.board.dimension();
  const std::optional<int> m = rook_dimension(job.moves, k);
  if (!m) return std::nullopt;
  const double limbs = 1 + static_cast<double>(bit_length(job.board.cell_count())) / 64;
  const auto product_seconds = [](double length) {
    return (25 + length * std::sqrt(length)) * seconds_per::integer_operation;
  };
  if (*m == 1) {
    const auto classes = static_cast<double>(job.groups.size() + 3);
    return PairPlan{{.cost = {classes * product_seconds(limbs), classes * (400 + limbs * 80)},
                     .run = [job](const Context& /*context*/) { return line_rook_pairs(job); }},
                    classes};
  }
  const BallOverlap balls(k, *m);
  const double classes = count_pair_classes(job, balls.most_differing(k));
  const double terms = (balls.radius() + 1.0) * (balls.radius() + 1.0);
  const double term_limbs = 1 + static_cast<double>(bit_length(job.bounds.most)) / 64;
  const double products = (terms - 1) * (job.groups.size() > 1 ? terms / 6 : 1) / 8;
  const Cost cost{
      classes * (product_seconds(limbs) + products * product_seconds(term_limbs) +
                 10 * (terms - 1) * seconds_per::allocation),
      classes * (400 + limbs * 80) + (job.groups.size() > 1 ? classes : 5) * terms * (32 + 8 * term_limbs)};
  return PairPlan{
      {.cost = cost + rook_attackers_cost(job.groups, *m), .run = std::bind_front(flat_rook_pairs, job, *m)},
      classes + 1};
}

}  // namespace safesquares::pairs
