#include "formulas/flats.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <numeric>
#include <optional>

#include "base/integers.hpp"
#include "base/plan.hpp"
#include "board/model_rules.hpp"

namespace safesquares::formulas {
namespace {

/// A displacement d meets it if form.d + constant is a multiple of the modulus, which may be 0.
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

Vector in_words(const Displacement& displacement) {
  Vector words;
  words.reserve(displacement.size());
  for (const Integer& length : displacement) words.push_back(multiply_add(0, 1, to_int64(length)));
  return words;
}

/// A part's displacements, and 0 if it has no offset, meet just these conditions. Only a part with a single
/// generator may skip whole points of the space that it spans.
Conditions conditions_of(const Part& part) {
  const Vector offset = in_words(part.offset);
  WordLattice normals = WordLattice::whole(offset.size());
  for (const Displacement& generator : part.generators) normals = normals.kernel(in_words(generator));
  Conditions conditions;
  for (std::size_t row = 0; row < normals.rank(); ++row)
    conditions.push_back(
        {Vector(normals.row(row).begin(), normals.row(row).end()), -dot(normals.row(row), offset)});
  if (part.generators.size() != 1 || step_gcd(part.generators.front()) == 1) return conditions;
  // The step's first nonzero coordinate is positive, so its greatest one can serve as the modulus.
  const Vector step = in_words(part.generators.front());
  const auto longest = std::ranges::max_element(step);
  conditions.push_back({Vector(step.size()), 0, *longest});
  conditions.back().form[static_cast<std::size_t>(longest - step.begin())] = 1;
  return conditions;
}

/// The sets whose union is the piece's displacements and 0. The first is 0 alone.
std::vector<Conditions> move_parts(const Family& family, const Context& context) {
  std::vector<Part> parts = parts_of(family.moves, family.k, context);
  // The leaps come last, as they meet few other parts, and each term is tried against every later part.
  std::ranges::stable_partition(parts, [](const Part& part) { return !part.generators.empty(); });
  std::vector<Conditions> sets{conditions_of({Displacement(static_cast<std::size_t>(family.k))})};
  std::ranges::transform(parts, std::back_inserter(sets), conditions_of);
  return sets;
}

/// The flats of tuples of so many cells.
class FlatSpace {
 public:
  FlatSpace(const Family& family, std::size_t cells, std::int64_t& from)
      : k_(static_cast<std::size_t>(family.k)),
        width_(1 + k_ * cells),
        torus_(family.is_torus()),
        from_(&from) {}

  WordLattice everything() const {
    if (torus_) return WordLattice(Matrix<std::int64_t>(0, width_));
    Vector rows = WordLattice::whole(width_).basis().entries();
    std::fill_n(rows.begin() + static_cast<std::ptrdiff_t>(width_), k_ * width_, 0);
    return WordLattice(Matrix(std::move(rows), width_));
  }

  /// Keeps the tuples whose displacement along the edge meets the conditions. Gives nothing if none is left.
  std::optional<WordLattice> restricted(WordLattice flat, Edge edge, const Conditions& conditions) const {
    const std::size_t start = torus_ ? 0 : 1;
    Vector form(width_);
    for (const Condition& condition : conditions) {
      (torus_ ? form.back() : form.front()) = condition.constant;
      for (std::size_t axis = 0; axis < k_; ++axis) {
        form[start + edge.first * k_ + axis] = -condition.form[axis];
        form[start + edge.second * k_ + axis] = condition.form[axis];
      }
      flat = torus_ ? with_equation(flat, form) : flat.kernel(form, condition.modulus);
      if (is_empty(flat)) return std::nullopt;
    }
    return flat;
  }

 private:
  WordLattice with_equation(const WordLattice& equations, const Vector& form) const {
    Vector rows = equations.basis().entries();
    rows.insert(rows.end(), form.begin(), form.end());
    return WordLattice(Matrix(std::move(rows), width_));
  }

  bool is_empty(const WordLattice& flat) const {
    if (!torus_) return flat.rank() == 0 || flat.basis().entries().front() != 1;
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

/// Lists terms whose sum is 1 at a displacement that attacks, and 0 at any other.
std::vector<MoveTerm> move_terms(const Family& family, std::int64_t& from, const Context& context) {
  const FlatSpace space(family, 2, from);
  const std::vector<Conditions> parts = move_parts(family, context);
  std::map<WordLattice, MoveTerm> terms;
  for (const Conditions& part : parts) {
    std::vector<std::pair<WordLattice, MoveTerm>> added{
        {*space.restricted(space.everything(), {0, 1}, part), {part, 1}}};
    for (const auto& [flat, term] : terms) {
      context.throw_if_stopped();
      std::optional<WordLattice> both = space.restricted(flat, {0, 1}, part);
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
  if (!attacks_own_cell(family.model.own_cell())) listed.push_back({parts.front(), -1});
  return listed;
}

/// Changes a tuple of cells, in place.
using TupleSymmetry = std::function<void(std::span<std::int64_t>)>;

bool swap_keeps_edges(const TupleGraph& graph, std::size_t cell) {
  const auto image = [cell](std::size_t end) {
    return end == cell || end == cell + 1 ? 2 * cell + 1 - end : end;
  };
  const auto has_edge = [&](const Edge& edge) { return std::ranges::count(graph.edges, edge) > 0; };
  return std::ranges::all_of(graph.edges, [&](const Edge& edge) {
    const Edge moved{image(edge.first), image(edge.second)};
    return has_edge(moved) || has_edge({moved.second, moved.first});
  });
}

/// Lists generators of the symmetries of the cube, and of most of those of the graph.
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

using FlatWeights = std::map<WordLattice, std::int64_t>;

std::vector<Flat> merged_images(FlatWeights flats, const std::vector<TupleSymmetry>& symmetries,
                                const Context& context) {
  std::vector<Flat> merged;
  while (!flats.empty()) {
    Flat first{flats.begin()->first, flats.begin()->second};
    flats.erase(flats.begin());
    const std::size_t width = first.lattice.width();
    for (std::vector<Vector> waiting{first.lattice.basis().entries()}; !waiting.empty();) {
      context.throw_if_stopped();
      const Vector rows = std::move(waiting.back());
      waiting.pop_back();
      for (const TupleSymmetry& symmetry : symmetries) {
        Vector image = rows;
        for (std::size_t at = 0; at < image.size(); at += width)
          symmetry(std::span(image).subspan(at + 1, width - 1));
        const auto found = flats.extract(WordLattice(Matrix(std::move(image), width)));
        if (!found) continue;
        first.weight = multiply_add(first.weight, 1, found.mapped());
        waiting.push_back(found.key().basis().entries());
      }
    }
    merged.push_back(std::move(first));
  }
  return merged;
}

/// Entry i is the least cell to which the edges taken so far connect cell i.
using Components = std::vector<std::size_t>;

Components joined_along(Components components, Edge edge) {
  const std::size_t kept = std::min(components[edge.first], components[edge.second]);
  const std::size_t dropped = std::max(components[edge.first], components[edge.second]);
  std::ranges::replace(components, dropped, kept);
  return components;
}

}  // namespace

int attackers_degree(const Family& family) {
  if (family.moves.has_planes()) return family.k - 1;
  return family.moves.has(PartKind::rider) ? 1 : 0;
}

bool has_flats(const Family& family) {
  const auto is_primitive = [](const Step& step) { return step_gcd(step) == 1; };
  return !family.is_torus() || std::ranges::all_of(family.moves.riders(), is_primitive);
}

FlatSum flats_of(const Family& family, const TupleGraph& graph, const Context& context) {
  FlatSum sum;
  const std::vector<MoveTerm> terms = move_terms(family, sum.from, context);
  const FlatSpace space(family, graph.cells, sum.from);
  Components apart(graph.cells);
  std::iota(apart.begin(), apart.end(), 0);
  std::map<Components, FlatWeights> flats{{apart, {{space.everything(), 1}}}};
  const double flat_bytes = 100 + 8 * std::pow(static_cast<double>(graph.cells) * family.k, 1.5);
  for (const Edge& edge : graph.edges) {
    std::map<Components, FlatWeights> next;
    if (graph.alternates) next = flats;
    for (const auto& [components, weights] : flats) {
      FlatWeights& longer = next[joined_along(components, edge)];
      for (const auto& [flat, weight] : weights) {
        check_resource_limits({0, 3 * flat_bytes * static_cast<double>(longer.size())}, context,
                              "the formula");
        context.throw_if_stopped();
        for (const MoveTerm& term : terms) {
          std::optional<WordLattice> part = space.restricted(flat, edge, term.conditions);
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
                            family.is_torus() ? std::vector<TupleSymmetry>()
                                              : tuple_symmetries(static_cast<std::size_t>(family.k), graph),
                            context);
  return sum;
}

}  // namespace safesquares::formulas
