// Runs jobs from any thread, and passes their results on in the order of the jobs.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <variant>

#include "app/queries/command.hpp"

namespace safesquares {

class OrderedOutput {
 public:
  struct Destination {
    TableSink& sink;
    std::span<const std::string> columns;
    /// Either function may be empty.
    RowJudge judge;
    std::function<void(const Record&)> draw;
  };

  /// There is a cost for each job.
  OrderedOutput(Destination destination, std::span<const Cost> costs, Context context);

  /// The results of the earliest unfinished job go straight to the sink; others wait their turn. An error is
  /// kept for `rethrow_error`, and later jobs are then skipped.
  void run(std::size_t index, const std::function<Job()>& plan);
  /// Throws the error of the earliest job that had one.
  void rethrow_error() const;
  /// After an interruption: writes what later jobs have ready, leaving gaps.
  void write_waiting_rows();
  /// Runs a step after the last job.
  void run_last(const std::function<void(Output&)>& step) { write(step); }
  Outcome outcome() const { return outcome_; }

 private:
  class JobOutput;
  /// An action passes a note, a drawing or an outcome on. A step also counts on the rows before it.
  using Action = std::function<void()>;
  using Step = std::function<void(Output&)>;
  using Event = std::variant<Record, Action, Step>;
  struct Waiting {
    std::vector<Event> events;
    bool finished = false;
  };

  // All of these need the lock.
  void write(Event event);
  void write_note(const std::string& message);
  void advance();
  void report_progress(std::size_t index, double share);

  Destination to_;
  std::span<const Cost> costs_;
  Context context_;
  double total_seconds_ = 0;

  std::mutex mutex_;
  std::condition_variable head_moved_;
  std::atomic<std::size_t> head_ = 0;
  std::map<std::size_t, Waiting> waiting_;
  std::set<std::string> notes_;
  Outcome outcome_ = Outcome::done;
  std::atomic<std::size_t> failed_job_;
  std::exception_ptr error_;
  double seconds_since_pause_ = 0;
  double seconds_done_ = 0;
  std::map<std::size_t, double> shares_;
};

}  // namespace safesquares
