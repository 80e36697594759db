#include "app/queries/ordered_output.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/format.h>

#include "app/output/diagram.hpp"
#include "app/output/writer.hpp"

namespace safesquares {
namespace {

/// A user notices a wait of so many estimated seconds.
constexpr double noticeable_seconds = 0.3;

/// A diagram may have been made for `--plot` alone.
bool is_drawn_in_table(const Diagram& diagram, std::span<const std::string> columns) {
  return std::ranges::count(columns, "witness") > 0 && diagram.grid.size() <= max_diagram_cells &&
         std::ranges::any_of(diagram.parts, [](const auto& part) { return !part.empty(); });
}

std::string left_out_note(const Record& record) {
  std::string row;
  for (const std::string_view column : {"piece", "k", "n"}) {
    if (!record[column].empty())
      row += fmt::format("{}{} = {}", row.empty() ? "" : ", ", column, record[column].str());
  }
  if (!record["p"].empty() && !record.misleads_in(std::array{std::string("p")}))
    row += ", p = " + record["p"].str();
  return fmt::format(
      "the row with {} is not proven, and is left out; the column proven would let it be shown", row);
}

}  // namespace

class OrderedOutput::JobOutput final : public Output {
 public:
  /// Without an index, the caller holds the lock and it is this output's turn.
  JobOutput(OrderedOutput& owner, std::optional<std::size_t> index) : owner_(owner), index_(index) {}

  void add(Record record) override {
    if (!owner_.to_.judge) return put(std::move(record));
    // The judge may take long, so the row goes first.
    put(record);
    owner_.to_.judge(record, owner_.context_, *this);
  }
  void add_series(const Record& labels, std::span<const std::string_view> names, std::size_t count,
                  const std::function<Field(std::size_t, std::size_t)>& field) override {
    if (index_ && count > max_waiting_rows && !owner_.to_.judge && !owner_.to_.draw)
      return write_series(labels, names, count, field);
    Output::add_series(labels, names, count, field);
  }
  void note(std::string message) override {
    put([&owner = owner_, message] { owner.write_note(message); });
  }
  void draw(std::string lines) override {
    put([&sink = owner_.to_.sink, lines] { sink.drawing(lines); });
  }
  void report(Outcome outcome) override {
    put([&worst = owner_.outcome_, outcome] { worst = std::max(worst, outcome); });
  }
  void in_order(std::function<void(Output&)> step) override { put(std::move(step)); }

  std::vector<Event> take_held() { return std::exchange(held_, {}); }

 private:
  void put(Event event) {
    if (!index_) return owner_.write(std::move(event));
    held_.push_back(std::move(event));
    if (owner_.head_ != *index_ && held_.size() < max_waiting_rows) return;
    take_turn();
  }

  /// Waits for the jobs before this one, and writes what was held back.
  std::unique_lock<std::mutex> take_turn() {
    std::unique_lock lock(owner_.mutex_);
    // Jobs start in order, so every earlier one is running, and will finish or fail.
    while (owner_.head_ != *index_) {
      if (owner_.failed_job_ < *index_ || owner_.context_.stop_requested()) throw Interrupted();
      owner_.head_moved_.wait_for(lock, std::chrono::milliseconds(100));
    }
    for (Event& held : take_held()) owner_.write(std::move(held));
    return lock;
  }

  /// Finds each column's source once, and makes no records.
  void write_series(const Record& labels, std::span<const std::string_view> names, std::size_t count,
                    const std::function<Field(std::size_t, std::size_t)>& field) {
    constexpr std::size_t rows_per_turn = 1024;
    RowSeries series{Record(labels).pick(owner_.to_.columns), {}, field};
    for (const std::string_view column : owner_.to_.columns) {
      const auto index = static_cast<std::size_t>(std::ranges::find(names, column) - names.begin());
      series.sources.push_back(index < names.size() ? std::optional(index) : std::nullopt);
    }
    for (; series.first < count; series.first = series.end) {
      owner_.context_.throw_if_stopped();
      series.end = std::min(count, series.first + rows_per_turn);
      const std::unique_lock lock = take_turn();
      send_rows(series, owner_.to_.sink);
    }
  }

  OrderedOutput& owner_;
  std::optional<std::size_t> index_;
  std::vector<Event> held_;
};

OrderedOutput::OrderedOutput(Destination destination, std::span<const Cost> costs, Context context)
    : to_(std::move(destination)), costs_(costs), context_(std::move(context)), failed_job_(costs.size()) {
  for (const Cost& cost : costs) total_seconds_ += cost.seconds;
}

void OrderedOutput::run(std::size_t index, const std::function<Job()>& plan) {
  if (index > failed_job_) return;
  JobOutput output(*this, index);
  const auto fail = [&](std::size_t at) {
    if (at >= failed_job_) return;
    failed_job_ = at;
    error_ = std::current_exception();
    head_moved_.notify_all();
  };
  bool finished = true;
  try {
    context_.throw_if_stopped();
    const auto report = [this, index](double share) {
      const std::scoped_lock lock(mutex_);
      report_progress(index, std::clamp(share, 0.0, 1.0));
    };
    plan().run(context_.progress() ? context_.with_progress(report) : context_, output);
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    fail(index);
    finished = false;
  }
  const std::scoped_lock lock(mutex_);
  waiting_[index] = {output.take_held(), finished};
  try {
    advance();
    if (finished && context_.progress()) report_progress(index, 1);
  } catch (...) {
    fail(std::min<std::size_t>(head_, index));
  }
}

void OrderedOutput::advance() {
  while (!waiting_.empty() && waiting_.begin()->first == head_) {
    Waiting ready = std::move(waiting_.begin()->second);
    waiting_.erase(waiting_.begin());
    for (Event& event : ready.events) write(std::move(event));
    if (!ready.finished) return;
    if (head_ + 1 < costs_.size()) {
      seconds_since_pause_ += costs_[head_ + 1].seconds;
      if (seconds_since_pause_ >= noticeable_seconds) {
        to_.sink.pause();
        seconds_since_pause_ = 0;
      }
    }
    ++head_;
    head_moved_.notify_all();
  }
}

void OrderedOutput::write(Event event) {
  if (auto* record = std::get_if<Record>(&event)) {
    if (record->misleads_in(to_.columns)) {
      to_.sink.row_left_out();
      return write_note(left_out_note(*record));
    }
    if (to_.draw) to_.draw(*record);
    std::shared_ptr<const Diagram> diagram = std::move(record->diagram);
    to_.sink.row(std::move(*record).pick(to_.columns));
    if (diagram && is_drawn_in_table(*diagram, to_.columns)) send_diagram(std::move(diagram), to_.sink);
  } else if (const auto* action = std::get_if<Action>(&event)) {
    (*action)();
  } else {
    JobOutput direct(*this, std::nullopt);
    std::get<Step>(event)(direct);
  }
}

void OrderedOutput::write_note(const std::string& message) {
  if (notes_.insert(message).second) to_.sink.note(message);
}

void OrderedOutput::report_progress(std::size_t index, double share) {
  double& known = shares_[index];
  if (share <= known) return;
  seconds_done_ += (share - known) * costs_[index].seconds;
  known = share;
  shares_.erase(shares_.begin(), shares_.lower_bound(head_));
  // A forced job may have an infinite estimate.
  const double done = seconds_done_ / total_seconds_;
  context_.progress()(done >= 0 ? std::min(done, 1.0) : 0);
}

void OrderedOutput::rethrow_error() const {
  if (error_) std::rethrow_exception(error_);
}

void OrderedOutput::write_waiting_rows() {
  for (auto& [index, ready] : std::exchange(waiting_, {})) {
    // A b-file would refuse the rows after a gap that it has not heard of.
    if (!ready.events.empty()) to_.sink.row_left_out();
    // A step counts on the rows before it, and some are missing.
    for (Event& event : ready.events)
      if (!std::holds_alternative<Step>(event)) write(std::move(event));
  }
}

}  // namespace safesquares
