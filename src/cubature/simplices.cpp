#include "cubature/simplices.hpp"

#include <algorithm>
#include <bitset>
#include <numeric>
#include <utility>

#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::cubature {
namespace {

/// A set of hyperplanes, or of a cell's corners, by index. `set` throws past the end.
using IndexSet = std::bitset<192>;

struct Corner {
  Point point;
  /// The hyperplanes through it, among those tried so far. None of them passes through the cell.
  IndexSet planes;
};

/// A convex polytope, as its corners.
using Cell = std::vector<Corner>;

bool is_subset(const IndexSet& inner, const IndexSet& outer) { return (inner & ~outer).none(); }

/// Facet i of the chamber holds every corner but the i-th.
Cell whole_chamber(int k) {
  Cell chamber;
  Point point{1};
  for (int i = 0; i <= k; ++i) {
    IndexSet planes;
    for (int facet = 0; facet <= k; ++facet) planes.set(facet, facet != i);
    chamber.push_back({point, planes});
    point[k - i] = 1;
  }
  return chamber;
}

bool passes_through(const AffineForm& wall, const Cell& cell) {
  return std::ranges::any_of(cell, [&](const Corner& c) { return scaled_value(wall, c.point) > 0; }) &&
         std::ranges::any_of(cell, [&](const Corner& c) { return scaled_value(wall, c.point) < 0; });
}

std::vector<AffineForm> walls_of(int k) {
  const Cell chamber = whole_chamber(k);
  std::vector<AffineForm> walls;
  for (AffineForm wall : diagonal_forms(k)) {
    for (wall[0] = -k; wall[0] <= k; wall[0] += 2) {
      if (passes_through(wall, chamber)) walls.push_back(wall);
    }
  }
  return walls;
}

/// Two corners span an edge when the least face that holds both holds no third.
bool span_edge(const Cell& cell, const Corner& first, const Corner& second) {
  const IndexSet common = first.planes & second.planes;
  return std::ranges::count_if(cell, [&](const Corner& c) { return is_subset(common, c.planes); }) == 2;
}

Point crossing(const AffineForm& wall, const Point& above, const Point& below) {
  const std::int64_t rise = scaled_value(wall, above);
  const std::int64_t fall = -scaled_value(wall, below);
  Point point{};
  std::int64_t divisor = 0;
  for (std::size_t i = 0; i < point.size(); ++i) {
    point[i] = fall * above[i] + rise * below[i];
    divisor = std::gcd(divisor, point[i]);
  }
  for (std::int64_t& coordinate : point) coordinate /= divisor;
  if (point[0] > most_denominator) throw InternalError("a corner of a cell has too large a denominator");
  return point;
}

/// Appends the cell's one or two parts.
void cut_cell(Cell cell, const AffineForm& wall, std::size_t plane, std::vector<Cell>& parts) {
  Cell above;
  Cell below;
  Cell on_wall;
  for (Corner& corner : cell) {
    const std::int64_t side = scaled_value(wall, corner.point);
    corner.planes.set(plane, side == 0);
    if (side > 0) above.push_back(corner);
    if (side < 0) below.push_back(corner);
    if (side == 0) on_wall.push_back(corner);
  }
  for (const Corner& high : above) {
    for (const Corner& low : below) {
      if (!span_edge(cell, high, low)) continue;
      on_wall.push_back({crossing(wall, high.point, low.point), (high.planes & low.planes).set(plane)});
    }
  }
  for (Cell* part : {&above, &below}) {
    if (part->empty()) continue;
    part->insert(part->end(), on_wall.begin(), on_wall.end());
    parts.push_back(std::move(*part));
  }
}

/// A face's facets are the largest of its proper intersections with the cell's faces.
std::vector<IndexSet> facets_of(const IndexSet& face, const std::vector<IndexSet>& cell_faces) {
  std::vector<IndexSet> facets;
  for (const IndexSet& other : cell_faces) {
    const IndexSet part = face & other;
    if (part == face || part.none()) continue;
    if (std::ranges::any_of(facets, [&](const IndexSet& known) { return is_subset(part, known); })) continue;
    std::erase_if(facets, [&](const IndexSet& known) { return is_subset(known, part); });
    facets.push_back(part);
  }
  return facets;
}

/// A face is the union of the cones from any one corner over the facets that miss it. The corner on the most
/// facets leaves the fewest cones.
void triangulate(const Cell& cell, const IndexSet& face, const std::vector<IndexSet>& cell_faces,
                 Simplex& apexes, std::vector<Simplex>& simplices) {
  const std::vector<IndexSet> facets = facets_of(face, cell_faces);
  std::size_t apex = 0;
  std::ptrdiff_t most = -1;
  for (std::size_t corner = 0; corner < cell.size(); ++corner) {
    if (!face[corner]) continue;
    const auto count = std::ranges::count_if(facets, [&](const IndexSet& facet) { return facet[corner]; });
    if (count > most) {
      most = count;
      apex = corner;
    }
  }
  apexes.push_back(cell[apex].point);
  if (facets.empty()) simplices.push_back(apexes);
  for (const IndexSet& facet : facets) {
    if (!facet[apex]) triangulate(cell, facet, facets, apexes, simplices);
  }
  apexes.pop_back();
}

}  // namespace

std::int64_t scaled_value(const AffineForm& form, const Point& point) {
  return std::inner_product(form.begin(), form.end(), point.begin(), std::int64_t{0});
}

std::vector<AffineForm> diagonal_forms(int k) {
  std::vector<AffineForm> forms(std::size_t{1} << (k - 1));
  for (std::size_t minus = 0; minus < forms.size(); ++minus) {
    for (int axis = 0; axis < k; ++axis) forms[minus][axis + 1] = ((minus >> axis) & 1U) != 0 ? -1 : 1;
  }
  return forms;
}

std::vector<Simplex> chamber_simplices(int k, const Context& context) {
  std::vector<Cell> cells{whole_chamber(k)};
  std::size_t planes = k + 1;
  for (const AffineForm& wall : walls_of(k)) {
    context.throw_if_stopped();
    std::vector<Cell> parts;
    for (Cell& cell : cells) cut_cell(std::move(cell), wall, planes, parts);
    cells = std::move(parts);
    ++planes;
  }

  std::vector<Simplex> simplices;
  for (const Cell& cell : cells) {
    context.throw_if_stopped();
    IndexSet corners;
    std::vector<IndexSet> faces(planes);
    for (std::size_t corner = 0; corner < cell.size(); ++corner) {
      corners.set(corner);
      for (std::size_t plane = 0; plane < planes; ++plane) faces[plane][corner] = cell[corner].planes[plane];
    }
    Simplex apexes;
    triangulate(cell, corners, faces, apexes, simplices);
  }
  return simplices;
}

// Bareiss's elimination. Each entry is a minor, at most 16^8 8^4 = 2^44 by Hadamard's inequality.
Rational chamber_share(const Simplex& simplex) {
  Simplex rows = simplex;
  std::int64_t previous = 1;
  for (std::size_t step = 0; step < rows.size(); ++step) {
    std::size_t pivot = step;
    while (pivot < rows.size() && rows[pivot][step] == 0) ++pivot;
    if (pivot == rows.size()) return 0;
    std::swap(rows[step], rows[pivot]);
    for (std::size_t i = step + 1; i < rows.size(); ++i) {
      for (std::size_t j = step + 1; j < rows.size(); ++j) {
        const __int128_t minor =
            __int128_t{rows[i][j]} * rows[step][step] - __int128_t{rows[i][step]} * rows[step][j];
        rows[i][j] = static_cast<std::int64_t>(minor / previous);
      }
    }
    previous = rows[step][step];
  }
  std::int64_t denominators = 1;
  for (const Point& vertex : simplex) denominators *= vertex[0];
  return fraction(std::abs(previous), denominators);
}

}  // namespace safesquares::cubature
