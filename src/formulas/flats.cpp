#include "formulas/flats.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <map>
#include <numeric>
#include <optional>

#include "base/integers.hpp"
#include "base/plan.hpp"

namespace safesquares::formulas {
namespace {

/// On a displacement d: form.d + constant is a multiple of the modulus, which may be 0.
struct Condition {
  Vector form;
  std::int64_t constant = 0;
  std::int64_t modulus = 0;
};

using Conditions = std::vector<Condition>;
using Edge = std::pair<std::size_t, std::size_t>;

/// The displacements that meet all the conditions, counted `weight` times.
struct MoveTerm {
  Conditions conditions;
  std::int64_t weight = 0;
};

Conditions leap_conditions(const Vector& leap) {
  Conditions conditions;
  for (std::size_t axis = 0; axis < leap.size(); ++axis) {
    conditions.push_back({Vector(leap.size()), -leap[axis]});
    conditions.back().form[axis] = 1;
  }
  return conditions;
}

Conditions ride_conditions(const Vector& step) {
  const Lattice normals = Lattice::whole(step.size()).kernel(step, 0);
  Conditions conditions;
  for (std::size_t row = 0; row < normals.rank(); ++row)
    conditions.push_back({Vector(normals.row(row).begin(), normals.row(row).end())});
  std::int64_t divisor = 0;
  for (const std::int64_t length : step) divisor = std::gcd(divisor, length);
  if (divisor == 1) return conditions;
  // The step's first nonzero coordinate is positive, so its greatest one can serve as the modulus.
  const auto longest = std::ranges::max_element(step);
  conditions.push_back({Vector(step.size()), 0, *longest});
  conditions.back().form[static_cast<std::size_t>(longest - step.begin())] = 1;
  return conditions;
}

/// In machine words. With `either_way`, only those whose first nonzero coordinate is positive.
std::vector<Vector> word_directions(const Step& step, int k, bool either_way) {
  std::vector<Vector> directions;
  for (const std::vector<Integer>& direction : directions_of(step, k)) {
    Vector words;
    for (const Integer& length : direction) words.push_back(multiply_add(0, 1, to_int64(length)));
    if (!either_way || words > Vector(words.size())) directions.push_back(std::move(words));
  }
  return directions;
}

/// The sets whose union is the piece's displacements and 0.
std::vector<Conditions> move_parts(const Geometry& geometry) {
  const Moves& moves = geometry.moves;
  const int k = geometry.k;
  std::vector<Conditions> parts{leap_conditions(Vector(static_cast<std::size_t>(k)))};
  const auto add = [&](const Step& step, bool either_way, Conditions (*conditions)(const Vector&)) {
    for (const Vector& direction : word_directions(step, k, either_way))
      parts.push_back(conditions(direction));
  };
  const auto plane_conditions = [](const Vector& normal) { return Conditions{Condition{normal}}; };
  if (moves.has(PartKind::axis_planes)) add({1}, true, plane_conditions);
  if (moves.has(PartKind::diagonal_planes)) add(Step(static_cast<std::size_t>(k), 1), true, plane_conditions);
  for (const Step& step : moves.riders()) add(step, true, ride_conditions);
  for (const Step& step : leaps_of(moves, k)) add(step, false, leap_conditions);
  return parts;
}

/// The flats of tuples of so many cells.
class FlatSpace {
 public:
  FlatSpace(const Geometry& geometry, std::size_t cells, std::int64_t& from)
      : k_(static_cast<std::size_t>(geometry.k)),
        width_(1 + k_ * cells),
        torus_(geometry.torus),
        from_(&from) {}

  Lattice everything() const {
    if (torus_) return {width_, {}};
    Vector rows = Lattice::whole(width_).entries();
    std::fill_n(rows.begin() + static_cast<std::ptrdiff_t>(width_), k_ * width_, 0);
    return {width_, std::move(rows)};
  }

  /// Nothing where no tuple is left.
  std::optional<Lattice> restricted(Lattice flat, Edge edge, const Conditions& conditions) const {
    const std::size_t start = torus_ ? 0 : 1;
    Vector form(width_);
    for (const Condition& condition : conditions) {
      (torus_ ? form.back() : form.front()) = condition.constant;
      for (std::size_t axis = 0; axis < k_; ++axis) {
        form[start + edge.first * k_ + axis] = -condition.form[axis];
        form[start + edge.second * k_ + axis] = condition.form[axis];
      }
      flat = torus_ ? flat.with(form) : flat.kernel(form, condition.modulus);
      if (is_empty(flat)) return std::nullopt;
    }
    return flat;
  }

 private:
  bool is_empty(const Lattice& flat) const {
    if (!torus_) return flat.rank() == 0 || flat.entries().front() != 1;
    // An equation c = 0 holds only where n divides c.
    const auto last = flat.row(flat.rank() - 1);
    if (std::any_of(last.begin(), last.end() - 1, [](std::int64_t entry) { return entry != 0; }))
      return false;
    *from_ = std::max(*from_, last.back() + 1);
    return true;
  }

  std::size_t k_;
  std::size_t width_;
  bool torus_;
  std::int64_t* from_;
};

/// Their sum is 1 at a displacement that attacks, and 0 at any other.
std::vector<MoveTerm> move_terms(const Geometry& geometry, std::int64_t& from, const Context& context) {
  const FlatSpace space(geometry, 2, from);
  const std::vector<Conditions> parts = move_parts(geometry);
  std::map<Lattice, MoveTerm> terms;
  for (const Conditions& part : parts) {
    std::vector<std::pair<Lattice, MoveTerm>> added{
        {*space.restricted(space.everything(), {0, 1}, part), {part, 1}}};
    for (const auto& [flat, term] : terms) {
      context.throw_if_stopped();
      std::optional<Lattice> both = space.restricted(flat, {0, 1}, part);
      if (!both) continue;
      MoveTerm overlap{terms.contains(*both) ? Conditions() : term.conditions, -term.weight};
      overlap.conditions.insert(overlap.conditions.end(), part.begin(), part.end());
      added.emplace_back(*std::move(both), std::move(overlap));
    }
    for (auto& [flat, term] : added) {
      const std::int64_t weight = std::exchange(term.weight, 0);
      std::int64_t& sum = terms.try_emplace(std::move(flat), std::move(term)).first->second.weight;
      sum = multiply_add(sum, 1, weight);
    }
    std::erase_if(terms, [](const auto& entry) { return entry.second.weight == 0; });
  }
  std::vector<MoveTerm> listed;
  listed.reserve(terms.size() + 1);
  for (auto& entry : terms) listed.push_back(std::move(entry.second));
  if (!geometry.attacks_own_cell) listed.push_back({parts.front(), -1});
  return listed;
}

/// Changes a tuple of cells, in place.
using TupleSymmetry = std::function<void(std::span<std::int64_t>)>;

bool swap_keeps_edges(const TupleGraph& graph, std::size_t cell) {
  const auto image = [cell](std::size_t end) {
    return end == cell || end == cell + 1 ? 2 * cell + 1 - end : end;
  };
  return std::ranges::all_of(graph.edges, [&](const Edge& edge) {
    const Edge moved{image(edge.first), image(edge.second)};
    return std::ranges::count(graph.edges, moved) +
               std::ranges::count(graph.edges, Edge{moved.second, moved.first}) >
           0;
  });
}

/// They generate the symmetries of the cube, and most of those of the graph.
std::vector<TupleSymmetry> tuple_symmetries(std::size_t k, const TupleGraph& graph) {
  std::vector<TupleSymmetry> symmetries;
  symmetries.emplace_back([k](std::span<std::int64_t> tuple) {
    for (std::size_t at = 0; at < tuple.size(); at += k) tuple[at] = -tuple[at];
  });
  for (std::size_t axis = 1; axis < k; ++axis) {
    symmetries.emplace_back([k, axis](std::span<std::int64_t> tuple) {
      for (std::size_t at = axis; at < tuple.size(); at += k) std::swap(tuple[at - 1], tuple[at]);
    });
  }
  for (std::size_t cell = 0; cell + 1 < graph.cells; ++cell) {
    if (!swap_keeps_edges(graph, cell)) continue;
    symmetries.emplace_back([k, cell](std::span<std::int64_t> tuple) {
      std::ranges::swap_ranges(tuple.subspan(cell * k, k), tuple.subspan((cell + 1) * k, k));
      for (std::size_t at = tuple.size(); at-- > 0;) tuple[at] = multiply_add(tuple[at], -1, tuple[at % k]);
    });
  }
  return symmetries;
}

using FlatWeights = std::map<Lattice, std::int64_t>;

std::vector<Flat> merged_images(FlatWeights flats, const std::vector<TupleSymmetry>& symmetries,
                                const Context& context) {
  std::vector<Flat> merged;
  while (!flats.empty()) {
    Flat first{flats.begin()->first, flats.begin()->second};
    flats.erase(flats.begin());
    const std::size_t width = first.lattice.width();
    for (std::vector<Vector> waiting{first.lattice.entries()}; !waiting.empty();) {
      context.throw_if_stopped();
      const Vector rows = std::move(waiting.back());
      waiting.pop_back();
      for (const TupleSymmetry& symmetry : symmetries) {
        Vector image = rows;
        for (std::size_t at = 0; at < image.size(); at += width)
          symmetry(std::span(image).subspan(at + 1, width - 1));
        const auto found = flats.extract(Lattice(width, std::move(image)));
        if (!found) continue;
        first.weight = multiply_add(first.weight, 1, found.mapped());
        waiting.push_back(found.key().entries());
      }
    }
    merged.push_back(std::move(first));
  }
  return merged;
}

/// For each cell, the least one to which the edges taken so far connect it.
using Components = std::vector<std::size_t>;

Components joined_along(Components components, Edge edge) {
  const std::size_t kept = std::min(components[edge.first], components[edge.second]);
  const std::size_t dropped = std::max(components[edge.first], components[edge.second]);
  std::ranges::replace(components, dropped, kept);
  return components;
}

}  // namespace

bool has_flats(const Geometry& geometry) {
  const auto is_primitive = [](const Step& step) { return step_gcd(step) == 1; };
  return !geometry.moves.has(PartKind::predicate) &&
         (!geometry.torus || std::ranges::all_of(geometry.moves.riders(), is_primitive));
}

FlatSum flats_of(const Geometry& geometry, const TupleGraph& graph, const Context& context) {
  FlatSum sum;
  const std::vector<MoveTerm> terms = move_terms(geometry, sum.from, context);
  const FlatSpace space(geometry, graph.cells, sum.from);
  Components apart(graph.cells);
  std::iota(apart.begin(), apart.end(), 0);
  std::map<Components, FlatWeights> flats{{apart, {{space.everything(), 1}}}};
  const double flat_bytes = 100 + 8 * std::pow(static_cast<double>(graph.cells) * geometry.k, 1.5);
  for (const Edge& edge : graph.edges) {
    std::map<Components, FlatWeights> next;
    if (graph.alternates) next = flats;
    for (const auto& [components, weights] : flats) {
      FlatWeights& longer = next[joined_along(components, edge)];
      for (const auto& [flat, weight] : weights) {
        admit({0, 3 * flat_bytes * static_cast<double>(longer.size())}, context, "the formula");
        context.throw_if_stopped();
        for (const MoveTerm& term : terms) {
          std::optional<Lattice> part = space.restricted(flat, edge, term.conditions);
          if (!part) continue;
          const auto entry = longer.try_emplace(*std::move(part), 0).first;
          entry->second = multiply_add(entry->second, graph.alternates ? -weight : weight, term.weight);
          if (entry->second == 0) longer.erase(entry);
        }
      }
    }
    flats = std::move(next);
  }
  FlatWeights& connected = flats[Components(graph.cells, 0)];
  sum.flats = merged_images(std::move(connected),
                            geometry.torus ? std::vector<TupleSymmetry>()
                                           : tuple_symmetries(static_cast<std::size_t>(geometry.k), graph),
                            context);
  return sum;
}

}  // namespace safesquares::formulas
