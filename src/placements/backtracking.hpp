// Runs any backtracking tree on threads, or estimates its size. A tree provides
//
//   Node     a value with a field `branches`; its storage is reused from one visit to the next
//   Tally    what one worker has found; it derives from `WorkerTally`
//   words(), root(), tally()
//   enter(loops, parent, branch, child, tally)     fills in the child, and tallies what it holds
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <vector>

#include "base/plan.hpp"
#include "base/unit_costs.hpp"
#include "placements/bits.hpp"
#include "placements/random.hpp"

namespace safesquares {

/// Work is counted in ticks, about one for each word of a set that is read. The same count serves for
/// estimates, for progress, and for deciding when to look for a stop request.
inline constexpr double seconds_per_tick = 0.4 * seconds_per::word_operation;

class WorkCounter {
 public:
  WorkCounter(Context context, double expected_seconds);

  const Context& context() const { return context_; }
  /// How many workers `share_out` uses: one, for a job that would be over before a thread had started.
  std::size_t workers() const { return workers_; }
  void share_out(std::size_t tasks,
                 const std::function<void(std::size_t task, std::size_t worker)>& run) const;

  /// Every millisecond or so, takes over a worker's ticks, reports progress, and throws on a stop request.
  void poll(std::uint64_t& ticks) {
    if (ticks >> 21U != 0) collect(ticks);
  }
  /// The ticks that have been taken over so far. No worker may be running.
  std::uint64_t ticks() const { return ticks_; }

 private:
  [[gnu::noinline]] void collect(std::uint64_t& ticks);

  Context context_;
  double expected_seconds_;
  std::size_t workers_;
  std::mutex mutex_;
  std::uint64_t ticks_ = 0;
};

struct WorkerTally {
  /// A tally may hide this by a method of its own, which is then called before each task.
  void begin_task() {}

  std::uint64_t ticks = 0;
  /// The number of the task that the worker is running.
  std::size_t task = 0;
};

/// One worker's path down a tree. It is kept on the heap, as a path may be as long as the board.
template <typename Tree>
class alignas(128) TreeWalker {
 public:
  using Node = typename Tree::Node;

  TreeWalker(const Tree& tree, WorkCounter& work) : tree_(&tree), work_(&work), tally_(tree.tally()) {}

  typename Tree::Tally& tally() { return tally_; }

  /// Visits one child. The result lasts until the next call.
  Node& visit(const Node& parent, std::size_t branch) {
    dispatch(parent, branch, false);
    return path_.front().node;
  }
  /// Visits a child and all below it.
  void exhaust(const Node& parent, std::size_t branch) { dispatch(parent, branch, true); }

 private:
  struct Frame {
    Node node;
    std::size_t next_branch = 0;
  };

  void dispatch(const Node& parent, std::size_t branch, bool whole) {
    tally_.begin_task();
    const auto unrolled = [&]<std::size_t Words>() {
      with_popcount([&] { descend<Words>(parent, branch, whole); });
    };
    if (portable_) return descend<0>(parent, branch, whole);
    switch (tree_->words()) {
      case 1:
        return unrolled.template operator()<1>();
      case 2:
        return unrolled.template operator()<2>();
      case 3:
        return unrolled.template operator()<3>();
      case 4:
        return unrolled.template operator()<4>();
      default:
        return unrolled.template operator()<0>();
    }
  }

  template <std::size_t Words>
  void descend(const Node& start, std::size_t branch, bool whole) {
    const SetLoops<Words> loops(tree_->words());
    const Node* parent = &start;
    for (Frame* frame = path_.data();;) {
      tree_->enter(loops, *parent, branch, frame->node, tally_);
      work_->poll(tally_.ticks);
      if (!whole) return;
      frame->next_branch = 0;
      for (; frame->next_branch == frame->node.branches; --frame) {
        if (frame == path_.data()) return;
      }
      if (frame == &path_.back()) frame = lengthen_path();
      parent = &frame->node;
      branch = frame->next_branch++;
      ++frame;
    }
  }

  /// Returns the frame that was last.
  [[gnu::noinline]] Frame* lengthen_path() { return &path_.emplace_back() - 1; }

  const Tree* tree_;
  WorkCounter* work_;
  bool portable_ = portable_code(work_->context()) || !has_popcount();
  typename Tree::Tally tally_;
  std::vector<Frame> path_{1};
};

/// Ends a walk at its first solution. The earliest task that has one wins, so the solution is the same for
/// any number of threads.
class EarliestTask {
 public:
  bool is_over_for(std::size_t task) const { return winner_.load(std::memory_order_relaxed) <= task; }
  void claim(std::size_t task) {
    std::size_t winner = winner_.load();
    while (task < winner && !winner_.compare_exchange_weak(winner, task)) {
    }
  }

 private:
  std::atomic<std::size_t> winner_ = std::numeric_limits<std::size_t>::max();
};

/// Cuts the top of the tree into tasks, in the same way for any number of threads, and runs them.
template <typename Tree>
void run_tasks(const Tree& tree, std::vector<TreeWalker<Tree>>& walkers, const WorkCounter& work,
               std::size_t enough_tasks) {
  constexpr std::size_t deepest_cut = 32;
  std::vector<typename Tree::Node> level{tree.root()};
  std::size_t earlier_tasks = 0;
  for (std::size_t depth = 0; !level.empty(); ++depth) {
    std::vector<std::size_t> ends;
    ends.reserve(level.size());
    std::size_t tasks = 0;
    for (const auto& node : level) ends.push_back(tasks += node.branches);
    const bool last_cut = tasks >= enough_tasks || depth == deepest_cut;
    std::vector<typename Tree::Node> children(last_cut ? 0 : tasks);
    work.share_out(tasks, [&](std::size_t task, std::size_t worker) {
      const auto index = static_cast<std::size_t>(std::ranges::upper_bound(ends, task) - ends.begin());
      const std::size_t branch = task + level[index].branches - ends[index];
      walkers[worker].tally().task = earlier_tasks + task;
      if (last_cut) {
        walkers[worker].exhaust(level[index], branch);
      } else {
        children[task] = walkers[worker].visit(level[index], branch);
      }
    });
    earlier_tasks += tasks;
    level = std::move(children);
  }
}

/// Visits the whole tree and then calls gather(walkers), also when the run is interrupted.
template <typename Tree, typename Gather>
void run_tree(const Tree& tree, WorkCounter& work, Gather gather, std::size_t enough_tasks = 256) {
  std::vector<TreeWalker<Tree>> walkers(work.workers(), TreeWalker<Tree>(tree, work));
  try {
    run_tasks(tree, walkers, work, enough_tasks);
  } catch (const Interrupted&) {
    gather(walkers);
    throw;
  }
  gather(walkers);
}

/// A random path down a tree. Most nodes often lie under the early branches, or under the last, which takes
/// no piece, by a margin that is not known. So each path has one of several biases towards either, and is
/// weighted by its chance under all.
class Probe {
 public:
  explicit Probe(std::size_t number);
  std::size_t choose(std::size_t branches);
  /// How many nodes the last choice stands for.
  double weight() const;

 private:
  static constexpr std::size_t early_biases = 6;
  /// The chances of going straight to the last branch.
  static constexpr std::array late_biases{0.3, 0.6, 0.8, 0.9, 0.95, 0.98};
  static constexpr std::size_t biases = early_biases + late_biases.size();
  RandomStream random_;
  std::size_t bias_;
  std::array<double, biases> chances_{};
};

struct TreeEstimate {
  /// The time that `run_tree` takes on one core.
  double seconds = 0;
  /// The placements that it counts, if the tally has a method `placements()`. It is 0 where no probe meets
  /// one.
  double placements = 0;
};

/// Knuth's estimator (1975) weights what seeded random paths meet by the inverse of their chances.
template <typename Tree>
TreeEstimate estimate_tree(const Tree& tree, const Context& context) {
  constexpr double max_ticks = 4e7;
  constexpr double doubting_ticks = 2e6;
  constexpr double beyond_doubt = 1e40;
  WorkCounter work(context.with_progress({}), 0);
  TreeWalker<Tree> walker(tree, work);
  const typename Tree::Node root = tree.root();
  typename Tree::Node node;
  double spent = 0;
  double total = 0;
  double probes = 0;
  double placements = 0;
  const auto tallied = [&]() -> double {
    if constexpr (requires { walker.tally().placements(); }) return walker.tally().placements();
    return 0;
  };
  // Probes take longer than their ticks say, so this spends a few percent of the job's own time. A few paths
  // tend to miss where the nodes are, so a low estimate is not believed at once.
  const auto is_worth_more = [&] { return (spent < doubting_ticks ? 4 : 200) * spent * probes < total; };
  while (probes < 12 || (probes < 6000 && is_worth_more())) {
    Probe probe(static_cast<std::size_t>(probes++));
    for (node = root; node.branches != 0 && total < beyond_doubt;) {
      const std::uint64_t before = work.ticks() + walker.tally().ticks;
      const double met_before = tallied();
      std::swap(node, walker.visit(node, probe.choose(node.branches)));
      const auto ticks = static_cast<double>(work.ticks() + walker.tally().ticks - before);
      spent += ticks;
      total += ticks * probe.weight();
      placements += std::max(0.0, tallied() - met_before) * probe.weight();
    }
    if (total >= beyond_doubt || spent > (probes < 12 ? 10 : 1) * max_ticks) break;
  }
  return {total / probes * seconds_per_tick, placements / probes};
}

}  // namespace safesquares
