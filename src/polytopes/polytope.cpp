// Cutting is one step of the double description method: the new corners lie where edges cross the plane.
// Splitting is by pulling: a face is the union of the cones from one corner over the facets that miss it.
#include "polytopes/polytope.hpp"

#include <algorithm>
#include <utility>

#include "base/integers.hpp"

namespace safesquares::polytopes {
namespace {

using CornerSet = boost::dynamic_bitset<>;

std::shared_ptr<const Point> in_lowest_terms(Point point) {
  Integer divisor;
  for (const Integer& entry : point) mpz_gcd(raw(divisor), raw(divisor), raw(entry));
  for (Integer& entry : point) mpz_divexact(raw(entry), raw(entry), raw(divisor));
  return std::make_shared<const Point>(std::move(point));
}

/// Where the segment crosses the plane of a form that has the scaled values rise > 0 > fall at its ends.
std::shared_ptr<const Point> crossing(const Point& above, const Integer& rise, const Point& below,
                                      const Integer& fall) {
  Point point(above.size());
  for (std::size_t i = 0; i < point.size(); ++i) {
    mpz_mul(raw(point[i]), raw(rise), raw(below[i]));
    mpz_submul(raw(point[i]), raw(fall), raw(above[i]));
  }
  return in_lowest_terms(std::move(point));
}

/// The shortest whole step that leads from `start` toward `end`.
Direction step_toward(const Point& end, const Point& start) {
  const std::shared_ptr<const Point> at_infinity = crossing(start, start[0], end, end[0]);
  return {at_infinity->begin() + 1, at_infinity->end()};
}

/// A face's facets are the largest of its proper intersections with the faces of a polytope that holds it.
std::vector<CornerSet> facets_of(const CornerSet& face, const std::vector<CornerSet>& outer_faces) {
  std::vector<CornerSet> facets;
  CornerSet part;
  for (const CornerSet& other : outer_faces) {
    (part = face) &= other;
    if (part == face || part.none()) continue;
    if (std::ranges::any_of(facets, [&](const CornerSet& known) { return part.is_subset_of(known); }))
      continue;
    std::erase_if(facets, [&](const CornerSet& known) { return known.is_subset_of(part); });
    facets.push_back(part);
  }
  return facets;
}

/// The corner on the most facets leaves the fewest cones.
std::size_t best_apex(const CornerSet& face, const std::vector<CornerSet>& facets) {
  std::size_t apex = 0;
  std::ptrdiff_t most = -1;
  for (std::size_t corner = face.find_first(); corner != CornerSet::npos; corner = face.find_next(corner)) {
    const auto count = std::ranges::count_if(facets, [&](const CornerSet& facet) { return facet[corner]; });
    if (count > most) {
      most = count;
      apex = corner;
    }
  }
  return apex;
}

/// `missing` corners are still to be added to the simplex, all of them from the face.
void pull(const CornerSet& face, const std::vector<CornerSet>& outer_faces, std::size_t missing,
          std::vector<std::size_t>& simplex, const std::function<void(std::span<const std::size_t>)>& visit) {
  const std::size_t chosen = simplex.size();
  if (face.count() == missing) {
    for (std::size_t corner = face.find_first(); corner != CornerSet::npos; corner = face.find_next(corner))
      simplex.push_back(corner);
    visit(simplex);
  } else {
    const std::vector<CornerSet> facets = facets_of(face, outer_faces);
    const std::size_t apex = simplex.emplace_back(best_apex(face, facets));
    for (const CornerSet& facet : facets) {
      if (!facet[apex]) pull(facet, facets, missing - 1, simplex, visit);
    }
  }
  simplex.resize(chosen);
}

}  // namespace

Rational scaled_volume(std::span<const Point* const> corners) {
  std::vector<Integer> rows;
  rows.reserve(corners.size() * corners.size());
  Integer denominators = 1;
  for (const Point* corner : corners) {
    rows.insert(rows.end(), corner->begin(), corner->end());
    denominators *= corner->front();
  }
  return fraction(abs(determinant(Matrix(std::move(rows), corners.size()))), std::move(denominators));
}

Polytope::Polytope() : corners_{{in_lowest_terms({Integer(1)}), {}}} {}

// Corner j has its last j coordinates high, and lies on every facet but the j-th.
Polytope Polytope::ascending(std::size_t count, const Rational& low, const Rational& high) {
  Point point(count + 1, numerator(low) * denominator(high));
  point[0] = denominator(low) * denominator(high);
  std::vector<Corner> corners;
  for (std::size_t j = 0; j <= count; ++j) {
    if (j > 0) point[count + 1 - j] = numerator(high) * denominator(low);
    corners.push_back({in_lowest_terms(point), IndexSet(count + 1).set().reset(j)});
  }
  return Polytope(std::move(corners));
}

Polytope Polytope::product(const Polytope& left, const Polytope& right) {
  std::vector<Corner> corners;
  for (const Corner& first : left.corners_) {
    for (const Corner& second : right.corners_) {
      Point point = *first.point;
      for (Integer& entry : point) entry *= second.point->front();
      for (const Integer& entry : std::span(*second.point).subspan(1))
        point.emplace_back(entry * first.point->front());
      IndexSet planes = first.planes;
      for (std::size_t plane = 0; plane < second.planes.size(); ++plane)
        planes.push_back(second.planes[plane]);
      corners.push_back({in_lowest_terms(std::move(point)), std::move(planes)});
    }
  }
  return Polytope(std::move(corners));
}

/// Two corners span an edge when the least face that holds both holds no third.
bool Polytope::spans_edge(const IndexSet& common_planes) const {
  return common_planes.count() + 1 >= dimension() && std::ranges::count_if(corners_, [&](const Corner& c) {
                                                       return common_planes.is_subset_of(c.planes);
                                                     }) == 2;
}

std::optional<Polytope> Polytope::where_nonnegative(const AffineForm& form) const {
  std::vector<Integer> values;
  values.reserve(corners_.size());
  for (const Corner& corner : corners_) values.push_back(scaled_value(form, *corner.point));
  if (std::ranges::none_of(values, [](const Integer& value) { return value.sign() < 0; })) return *this;

  std::vector<Corner> kept;
  std::vector<Corner> on_plane;
  IndexSet common;
  for (std::size_t high = 0; high < corners_.size(); ++high) {
    if (values[high].sign() < 0) continue;
    kept.emplace_back(corners_[high]).planes.push_back(values[high].is_zero());
    for (std::size_t low = 0; values[high].sign() > 0 && low < corners_.size(); ++low) {
      if (values[low].sign() >= 0) continue;
      (common = corners_[high].planes) &= corners_[low].planes;
      if (!spans_edge(common)) continue;
      on_plane.push_back({crossing(corner(high), values[high], corner(low), values[low]), common});
      on_plane.back().planes.push_back(true);
    }
  }
  if (std::ranges::none_of(values, [](const Integer& value) { return value.sign() > 0; }))
    return std::nullopt;
  std::ranges::move(on_plane, std::back_inserter(kept));
  return Polytope(std::move(kept));
}

std::vector<Polytope::IndexSet> Polytope::faces() const {
  std::vector<IndexSet> by_plane(corners_.front().planes.size(), IndexSet(corners_.size()));
  for (std::size_t index = 0; index < corners_.size(); ++index) {
    for (std::size_t plane = 0; plane < by_plane.size(); ++plane)
      by_plane[plane][index] = corners_[index].planes[plane];
  }
  return by_plane;
}

void Polytope::triangulate(const std::function<void(std::span<const std::size_t>)>& visit) const {
  std::vector<std::size_t> simplex;
  pull(IndexSet(corners_.size()).set(), faces(), dimension() + 1, simplex, visit);
}

// The neighbours of a corner are the corners of a polytope with one dimension less, which is split by
// pulling.
void Polytope::for_each_cone(const std::function<void(const Point&, std::vector<Direction>)>& visit) const {
  const std::vector<IndexSet> all_faces = faces();
  for (std::size_t apex = 0; apex < corners_.size(); ++apex) {
    IndexSet neighbours(corners_.size());
    for (std::size_t other = 0; other < corners_.size(); ++other)
      neighbours[other] = other != apex && spans_edge(corners_[apex].planes & corners_[other].planes);
    std::vector<IndexSet> own_faces = all_faces;
    std::erase_if(own_faces, [&](const IndexSet& face) { return !face[apex]; });
    std::vector<std::size_t> simplex;
    pull(neighbours, own_faces, dimension(), simplex, [&](std::span<const std::size_t> ends) {
      std::vector<Direction> edges;
      for (const std::size_t end : ends) edges.push_back(step_toward(corner(end), corner(apex)));
      visit(corner(apex), std::move(edges));
    });
  }
}

// Knuth's estimate of the leaves of a tree: the product of the numbers of branches along a random path.
double Polytope::sample_simplex_count(std::mt19937& random) const {
  double count = 1;
  IndexSet face = IndexSet(corners_.size()).set();
  std::vector<IndexSet> facets = faces();
  for (std::size_t missing = dimension() + 1; face.count() > missing; --missing) {
    facets = facets_of(face, facets);
    const std::size_t apex = best_apex(face, facets);
    std::vector<IndexSet> bases = facets;
    std::erase_if(bases, [&](const IndexSet& facet) { return facet[apex]; });
    count *= static_cast<double>(bases.size());
    face = bases[random() % bases.size()];
  }
  return count;
}

}  // namespace safesquares::polytopes
