// Hamiltonian cycles along a frontier.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/tours/tour_graph.hpp"

namespace safesquares {

/// The two neighbours of each vertex in a set of cycles.
using CycleLinks = std::vector<std::array<int, 2>>;

class CycleSweep {
 public:
  /// The most vertices that a frontier may hold.
  static constexpr int most_slots = 62;

  /// A vertex to come that has fewer than two neighbours beyond the frontier, and so may run out of them.
  struct Risk {
    /// Sets of slots: its own, if it has one, and its neighbours'.
    std::uint64_t own;
    std::uint64_t neighbours;
    int beyond;
  };
  /// The step that gives one vertex the edges that it lacks.
  struct Turn {
    int slot = 0;
    /// The slots of its later neighbours.
    std::vector<int> ahead;
    std::vector<Risk> risks;
    /// The frontier after the step, once it holds all vertices that are left: only then may a cycle close.
    std::uint64_t last_slots = 0;
    std::size_t first_mark = 0;
  };

  /// Takes the vertices in the order of their numbers. The graph must outlive it.
  CycleSweep(const Neighbours& graph, const Context& context) : CycleSweep(graph, graph.size(), context) {}
  /// Takes only the first vertices, for `visit_frontier`.
  CycleSweep(const Neighbours& graph, int vertices, const Context& context);

  /// Infinite if the frontier is too wide.
  Cost counting_cost() const;
  Cost finding_cost() const;

  Integer count(const Context& context) const;
  /// Empty if there is no cycle.
  std::optional<CycleLinks> find(const Context& context) const;

  /// The codes of a vertex of the frontier. The end of a path has `first_end` plus the place of its other
  /// end.
  static constexpr int untouched = 0;
  static constexpr int full = 1;
  static constexpr int first_end = 2;
  using FrontierVisitor = std::function<void(std::span<const int> codes, const Integer& count)>;
  /// Visits the last states, with the codes of the next `width` vertices. Those must hold the frontier, and
  /// not reach the graph's end.
  void visit_frontier(int width, const Context& context, const FrontierVisitor& visit) const;
  /// An estimate.
  double last_states() const { return states_.back(); }

 private:
  Cost cost_with(double weight_words) const;

  const Neighbours* graph_;
  std::vector<Turn> turns_;
  int slots_ = 0;
  std::size_t marks_ = 0;
  /// Estimates, for after each turn.
  std::vector<double> states_;
};

}  // namespace safesquares
