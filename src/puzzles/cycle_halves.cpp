// A cycle's edges are those at the first vertices, those at the last, and those within the middle. Each half
// is followed from its own end, and stops before its states are most numerous; that is the idea of B. D.
// McKay's "Knight's tours of an 8x8 chessboard" (1997).
//
// The degrees that the near half gives the middle, and a choice of the middle's own edges, fix the degrees
// that the far half must give. The far states with those degrees are carried over the chosen edges, summed
// for all choices, and matched against the near states.
//
// If reversing the order maps the graph to itself, one pass serves for both halves, and of a join and its
// reverse only one is made. A mirror halves the joins again.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "placements/frontier/memory_budget.hpp"
#include "puzzles/cycles.hpp"
#include "puzzles/pairings.hpp"

namespace safesquares {
namespace {

/// The states of the frontier after one half of a graph, sorted by the degrees of the vertices in the middle.
class HalfTable {
 public:
  /// 3^8: states share a bin if their degrees differ only at the first eight vertices.
  static constexpr std::uint32_t bin_width = 6561;

  /// The middle is the `width` vertices after the first `vertices`, and at most 16.
  HalfTable(const Neighbours& graph, int vertices, int width, const Context& context);

  /// The sum of the states' counts. Unless it is below 2^64, those may have been truncated.
  const Integer& total() const { return total_; }
  unsigned max_paths() const { return max_paths_; }
  std::size_t bins() const { return bins_.size(); }

  /// The states ascend by rank.
  std::span<const PairedPaths> with_degrees(std::uint32_t degrees) const {
    const Bin& bin = bins_[degrees / bin_width];
    if (bin.starts.empty()) return {};
    const std::uint32_t* start = &bin.starts[degrees % bin_width];
    return {bin.states.data() + start[0], start[1] - start[0]};
  }

 private:
  struct Bin {
    std::vector<PairedPaths> states;
    std::vector<std::uint32_t> starts;

    void sort();
  };

  std::vector<Bin> bins_;
  Integer total_;
  unsigned max_paths_ = 0;
};

HalfTable::HalfTable(const Neighbours& graph, int vertices, int width, const Context& context)
    : bins_(static_cast<std::size_t>(to_int64(power(3, static_cast<std::uint64_t>(width)))) / bin_width + 1) {
  MemoryBudget budget(context);
  const CycleFrontier frontier(graph, vertices, context);
  frontier.visit_frontier(width, context, [&](std::span<const int> codes, const Integer& count) {
    std::uint32_t degrees = 0;
    std::uint32_t unit = 1;
    Nibbles pairing;
    EndOrder ends;
    for (unsigned place = 0; place < codes.size(); ++place, unit *= 3) {
      if (codes[place] == CycleFrontier::full) degrees += 2 * unit;
      if (codes[place] < CycleFrontier::first_end) continue;
      degrees += unit;
      pairing.replace(place, 0, static_cast<unsigned>(codes[place] - CycleFrontier::first_end));
      ends.add(place);
    }
    std::vector<PairedPaths>& states = bins_[degrees / bin_width].states;
    if (states.size() == states.capacity()) {
      const std::size_t more = states.size() / 2 + 16;
      budget.charge(more * sizeof(PairedPaths) + (states.empty() ? bin_width * sizeof(std::uint32_t) : 0));
      states.reserve(states.size() + more);
    }
    states.push_back({degrees, ends.rank(pairing), mpz_get_ui(raw(count))});
    total_ += count;
    max_paths_ = std::max(max_paths_, ends.size() / 2);
  });
  parallel_for(context, bins_.size(), [&](std::size_t bin) { bins_[bin].sort(); });
}

// With 16 vertices in the middle, a bin has at most 2e7 different states, so `starts` fits in 32 bits.
void HalfTable::Bin::sort() {
  if (states.empty()) return;
  starts.resize(bin_width + 1);
  for (const PairedPaths& state : states) ++starts[state.degrees % bin_width];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<PairedPaths> sorted(states.size());
  for (const PairedPaths& state : states) sorted[--starts[state.degrees % bin_width]] = state;
  states = std::move(sorted);
  for (std::uint32_t group = 0; group < bin_width; ++group)
    std::ranges::sort(states.begin() + starts[group], states.begin() + starts[group + 1], {},
                      &PairedPaths::rank);
}

/// Beyond this the counts of a half seldom fit in a word, and the middle is a small part of a pass.
constexpr int max_halved_vertices = 128;
constexpr std::size_t max_middle_edges = 24;

template <typename Map>
bool is_automorphism(const Neighbours& graph, Map image) {
  for (int vertex = 0; vertex < graph.size(); ++vertex) {
    const auto kept = [&](int to) { return are_adjacent(graph, image(vertex), image(to)); };
    if (!std::ranges::all_of(graph[vertex], kept)) return false;
  }
  return true;
}

/// The same graph, with these vertices numbered 0, 1, 2, ...
Neighbours in_order(const Neighbours& graph, const std::vector<int>& order) {
  std::vector<int> number_of(order.size());
  for (int number = 0; number < graph.size(); ++number) number_of[order[number]] = number;
  Neighbours renumbered;
  for (const int vertex : order) {
    std::vector<int> neighbours;
    for (const int to : graph[vertex]) neighbours.push_back(number_of[to]);
    std::ranges::sort(neighbours);
    renumbered.add(neighbours);
  }
  return renumbered;
}

Neighbours in_reverse(const Neighbours& graph) {
  std::vector<int> order(static_cast<std::size_t>(graph.size()));
  std::iota(order.rbegin(), order.rend(), 0);
  return in_order(graph, order);
}

/// The vertices that lead from an open tour's end to its start meet both halves, so they go in the middle.
Neighbours with_way_back_in_middle(const TourGraph& graph) {
  std::vector<int> order(static_cast<std::size_t>(graph.cycles.size()));
  std::iota(order.begin(), order.end(), 0);
  const auto cells = order.begin() + graph.first_cell;
  const auto later_cells = cells + graph.moves.size() / 2;
  std::rotate(order.begin(), cells, later_cells);
  std::rotate(later_cells, cells + graph.moves.size(), order.end());
  return in_order(graph.cycles, order);
}

/// The fewest vertices in the middle of the order that separate the others. They are numbered from 0.
struct Middle {
  explicit Middle(const Neighbours& graph) {
    const int last = graph.size() - 1;
    for (int reach = 0; 2 * half < last - 1; ++half) {
      if (!graph[half].empty()) reach = std::max(reach, graph[half].back());
      if (reach >= last - half) break;
    }
    width = graph.size() - 2 * half;
    for (int from = 0; from < width; ++from) {
      for (const int to : graph[half + from]) {
        if (to > half + from && to < half + width) edges.emplace_back(from, to - half);
      }
    }
    reversible = is_automorphism(graph, [&](int vertex) { return last - vertex; });
    for (int length = 2; length <= width; ++length) {
      const auto image = [&](int vertex) { return mirrored(vertex, length); };
      if (half % length == 0 && width % length == 0 && is_automorphism(graph, image)) row = length;
    }
  }

  static int mirrored(int vertex, int length) { return vertex + length - 1 - 2 * (vertex % length); }

  /// The number of vertices on each side of the middle.
  int half = 0;
  int width = 0;
  std::vector<std::pair<unsigned, unsigned>> edges;
  bool reversible = false;
  /// Reversing each run of so many vertices maps the graph to itself.
  int row = 1;
};

/// Degrees of the middle as one half numbers them, and their mirror image.
struct Degrees {
  /// This is the same for both images.
  std::pair<int, std::uint32_t> key() const { return {std::popcount(odd), std::min(digits, mirrored)}; }

  std::uint32_t digits = 0;
  std::uint32_t mirrored = 0;
  /// The ends of paths, as a set of the middle's vertices.
  std::uint32_t odd = 0;
};

/// One worker's share of the joins.
class HalfJoiner {
 public:
  HalfJoiner(const Middle& middle, const HalfTable& near, const HalfTable& far, const Pairings& pairings)
      : middle_(&middle), near_(&near), far_(&far), pairings_(&pairings), counts_(pairings.make_counts()) {
    std::vector<std::uint32_t> units{1};
    while (std::ssize(units) < middle.width) units.push_back(3 * units.back());
    for (int vertex = 0; vertex < middle.width; ++vertex) {
      const int image = Middle::mirrored(vertex, middle.row);
      near_units_.push_back({units[vertex], units[image]});
      far_units_.push_back({units[middle.width - 1 - vertex], units[middle.width - 1 - image]});
    }
  }

  /// The cycles in which the near half has these degrees, and those that they stand for.
  Integer cycles_with(std::uint32_t digits) {
    const std::span<const PairedPaths> states = near_->with_degrees(digits);
    if (states.empty()) return 0;
    Degrees own;
    Degrees rest;
    for (unsigned vertex = 0; vertex < near_units_.size(); ++vertex, digits /= 3) {
      room_[vertex] = 2 - digits % 3;
      add(own, near_units_, vertex, digits % 3);
      add(rest, far_units_, vertex, room_[vertex]);
    }
    if (own.mirrored < own.digits) return 0;
    own_ = own;
    const auto paths = static_cast<unsigned>(std::popcount(own.odd)) / 2;
    sums_ = &counts_.at(paths);
    std::ranges::fill(*sums_, 0);
    choose_edges(0, rest);
    return pairings_->count_cycles(paths, counts_, states) * (own.mirrored == own.digits ? 1 : 2);
  }

 private:
  using Units = std::vector<std::array<std::uint32_t, 2>>;
  static constexpr std::uint32_t minus_one = ~0U;

  static void add(Degrees& degrees, const Units& units, unsigned vertex, std::uint32_t edges) {
    degrees.digits += edges * units[vertex][0];
    degrees.mirrored += edges * units[vertex][1];
    degrees.odd ^= edges % 2 << vertex;
  }

  /// `rest` is what the far half must give if no edge from `first` on is chosen.
  void choose_edges(std::size_t first, const Degrees& rest) {
    carry_over(rest);
    for (std::size_t edge = first; edge < middle_->edges.size(); ++edge) {
      const auto [one, other] = middle_->edges[edge];
      if (room_[one] == 0 || room_[other] == 0) continue;
      Degrees less = rest;
      for (const unsigned vertex : {one, other}) {
        --room_[vertex];
        add(less, far_units_, vertex, minus_one);
      }
      chosen_.push_back(middle_->edges[edge]);
      choose_edges(edge + 1, less);
      chosen_.pop_back();
      for (const unsigned vertex : {one, other}) ++room_[vertex];
    }
  }

  void carry_over(const Degrees& rest) {
    // Of a join and its reverse, the one is made that carries fewer ends, and so fewer states.
    if (middle_->reversible && own_.key() < rest.key()) return;
    const std::uint64_t copies = middle_->reversible && rest.key() < own_.key() ? 2 : 1;
    const std::span<const PairedPaths> states = far_->with_degrees(rest.digits);
    if (states.empty()) return;

    // The far half's ends take the first places, in its own order.
    std::array<unsigned, Nibbles::size> place{};
    unsigned ends = 0;
    auto spare = static_cast<unsigned>(std::popcount(rest.odd));
    for (auto vertex = static_cast<unsigned>(middle_->width); vertex-- > 0;)
      place[vertex] = (rest.odd >> vertex) % 2 == 1 ? ends++ : spare++;
    EndOrder order;
    for (std::uint32_t left = own_.odd; left != 0; left &= left - 1) order.add(place[std::countr_zero(left)]);
    placed_.clear();
    for (const auto& [one, other] : chosen_) placed_.emplace_back(place[one], place[other]);

    const std::span<const Nibbles> by_rank = pairings_->of(ends / 2);
    const Nibbles untouched = Nibbles::counting(ends);
    std::uint64_t* sums = sums_->data();
    for (const PairedPaths& state : states) {
      Nibbles pairing = by_rank[state.rank] | untouched;
      const auto join = [&](const auto& edge) { return pairing.join(edge.first, edge.second); };
      if (std::ranges::all_of(placed_, join)) sums[order.rank(pairing)] += copies * state.count;
    }
  }

  const Middle* middle_;
  const HalfTable* near_;
  const HalfTable* far_;
  const Pairings* pairings_;
  Units near_units_;
  Units far_units_;
  Pairings::Counts counts_;

  Degrees own_;
  std::vector<std::uint64_t>* sums_ = nullptr;
  /// The edges that each vertex still lacks.
  std::array<std::uint32_t, Nibbles::size> room_{};
  std::vector<std::pair<unsigned, unsigned>> chosen_;
  std::vector<std::pair<unsigned, unsigned>> placed_;
};

/// A context whose progress runs from `from` to `to`.
Context for_stage(const Context& context, double from, double to) {
  if (!context.progress()) return context;
  return context.with_progress(
      [&context, from, to](double share) { context.progress()(std::lerp(from, to, share)); });
}

Integer join_halves(const Middle& middle, const HalfTable& near, const HalfTable& far,
                    const Context& context) {
  const Pairings pairings(std::max(near.max_paths(), far.max_paths()), context);
  std::vector<std::unique_ptr<HalfJoiner>> joiners(static_cast<std::size_t>(context.threads()));
  std::vector<Integer> cycles(near.bins());
  parallel_for_workers(context, near.bins(), [&](std::size_t bin, std::size_t worker) {
    if (!joiners[worker]) joiners[worker] = std::make_unique<HalfJoiner>(middle, near, far, pairings);
    const auto first = static_cast<std::uint32_t>(bin * HalfTable::bin_width);
    for (std::uint32_t digits = first; digits < first + HalfTable::bin_width; ++digits) {
      if (near.with_degrees(digits).empty()) continue;
      context.throw_if_stopped();
      cycles[bin] += joiners[worker]->cycles_with(digits);
    }
    if (worker == 0 && context.progress())
      context.progress()(static_cast<double>(bin) / static_cast<double>(near.bins()));
  });
  return std::accumulate(cycles.begin(), cycles.end(), Integer(0));
}

/// Returns nothing if the counts of a half do not fit in a word.
std::optional<Integer> count_by_halves(const Neighbours& graph, const Middle& middle,
                                       const Context& context) {
  const HalfTable near(graph, middle.half, middle.width, for_stage(context, 0, 0.2));
  std::optional<HalfTable> own_far;
  if (!middle.reversible)
    own_far.emplace(in_reverse(graph), middle.half, middle.width, for_stage(context, 0.2, 0.3));
  const HalfTable& far = own_far ? *own_far : near;
  // Each far state is carried at most twice for each choice of edges.
  if (bit_length(near.total()) > 64 || bit_length(far.total()) + middle.edges.size() >= 64)
    return std::nullopt;
  return join_halves(middle, near, far, for_stage(context, 0.3, 1));
}

Cost cost_of_halves(const Neighbours& graph, const Middle& middle, const Context& context) {
  const CycleFrontier frontier(graph, middle.half, context);
  const double passes = middle.reversible ? 1 : 2;
  const double joins = passes * (middle.row > 1 ? 0.25 : 0.5) * std::pow(1.25, middle.edges.size());
  const double all_degrees = std::pow(3, middle.width);
  return {passes * frontier.counting_cost().seconds +
              3 * joins * frontier.last_states() * seconds_per::random_access +
              5 * all_degrees * seconds_per::word_operation,
          passes * frontier.counting_cost().bytes / 2 + 4 * all_degrees};
}

}  // namespace

std::optional<Plan<Integer>> plan_cycle_halves(const TourGraph& tours, const Plan<Integer>& in_one_pass,
                                               const Context& context) {
  if (tours.one_way || tours.cycles.size() > max_halved_vertices) return std::nullopt;
  const Neighbours graph = with_way_back_in_middle(tours);
  const Middle middle(graph);
  if (middle.half == 0 || middle.width > int{Nibbles::size} || middle.edges.size() > max_middle_edges)
    return std::nullopt;
  return Plan<Integer>{.cost = cost_of_halves(graph, middle, context), .run = [=](const Context& running) {
                         const std::optional<Integer> cycles = count_by_halves(graph, middle, running);
                         return cycles ? *cycles : execute(in_one_pass, running, "counting the tours");
                       }};
}

}  // namespace safesquares
