// Compares each method's estimate with the CPU time and the peak memory that it takes on one thread, and
// prints them as Markdown. Every question is run by the chosen method, and by each other one that applies and
// is estimated to be quick. With arguments, it runs the questions that contain one of them; an argument
// that starts with a plus sign is a question of its own.
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "app/queries/command.hpp"
#include "base/text.hpp"

namespace safesquares {
namespace {

/// A command line, with `name=value` for an option.
constexpr auto questions = std::to_array<std::string_view>({
    "search safest queen n=11",
    "search safest knight n=11 p=11",
    "search safest king n=12 p=16",
    "search safest queen n=13 columns=safe",
    "search dominating queen n=13",
    "search dominating queen n=13 columns=p",
    "search dominating queen n=9 p=7 columns=placements",
    "search dominating rook n=9 columns=placements",
    "search dominating bishop n=9",
    "search dominating nightrider n=9",
    "search dominating knight n=9",
    "search dominating knight n=12",
    "search dominating knight n=14 columns=p",
    "search dominating knight n=7 p=any columns=placements",
    "search dominating king n=14 columns=placements",
    "search dominating rook k=3 n=5 columns=p,placements",
    "search dominating queen k=3 n=5",
    "search peaceful queen n=14",
    "search peaceful queen n=10 p=any",
    "search peaceful queen+unicorn k=3 n=6 most=",
    "search peaceful nightrider n=8 p=12",
    "search peaceful knight n=12 p=12 columns=placements",
    "search peaceful king n=18 p=any",
    "search peaceful queen n=500 p=3 columns=placements",
    "search peaceful queen n=36 p=4 columns=placements",
    "search peaceful knight n=1000 p=8 columns=placements",
    "search peaceful bishop n=600 p=any columns=placements",
    "search peaceful rook n=1e5 columns=placements",
    "search peaceful queen k=7 n=1000 p=2 columns=placements",
    "search peaceful queen n=1e5 columns=witness",
    "search peaceful army=king=2,queen=2,bishop=2,knight=1 n=7",
    "search dominating army=queen=4,bishop=1 n=8 blocking=",
    "distribution queen n=9",
    "distribution queen n=20 p=4",
    "distribution queen n=36 p=3",
    "distribution queen n=200 p=2",
    "distribution bishop n=10",
    "distribution knight n=7 p=8",
    "distribution king n=9 p=16",
    "distribution hyper-queen k=3 n=6 p=4",
    "distribution rook n=150",
    "distribution hyper-rook k=3 n=50",
    "distribution army=queen=2,knight=2 n=7 blocking=",
    "variance queen n=300",
    "variance line-bishop k=3 n=50",
    "variance hyper-bishop k=3 n=36",
    "variance line-rook k=3 n=3000",
    "variance knight k=7 n=100 p=100",
    "variance king k=6 n=100 p=100",
    "variance leaper:5:12 n=1000 p=1000",
    "variance leaper:1:2:3 k=5 n=1e6 p=1000",
    "variance nightrider n=150",
    "variance nightrider n=300",
    "variance amazon n=400",
    "variance queen k=4 n=1e6 p=100 torus= decimal-only=",
    "census hyper-queen k=6 n=60 cell=1,2,3,4,5,6",
    "variance hyper-bishop k=3 n=20 torus=",
    "mean bishop n=1e5",
    "mean line-bishop k=6 n=1000",
    "mean hyper-bishop k=3 n=800",
    "mean hyper-bishop k=4 n=100",
    "mean hyper-rook k=20 n=1e4",
    "mean hyper-bishop k=3 n=200 torus=",
    "mean nightrider k=3 n=400",
    "mean nightrider k=3 n=1e5 decimal-only= digits=5",
    "mean nightrider n=1e6x2e6x1700001 p=1e12 decimal-only=",
    "mean rider:1:2:3 k=3 n=1e15 decimal-only=",
    "mean rider:20:21 n=1e15 decimal-only= digits=200",
    "mean amazon+nightrider n=1e15x3e15 p=100",
    "mean queen n=1e9 decimal-only= digits=1000",
    "mean line-bishop k=32 n=6 p=1000",
    "mean queen n=1e6 decimal-only=",
    "mean line-bishop k=5 n=1e600 decimal-only=",
    "limit hyper-bishop k=3 digits=100",
    "simulate queen n=8 trials=1e7",
    "simulate queen n=30 trials=3e5",
    "simulate queen n=1000",
    "simulate nightrider n=1000 torus=",
    "simulate hyper-rook k=3 n=1000",
    "simulate knight n=1e6 p=1000 trials=1000",
    "simulate knight n=1000 p=1000 trials=1000",
    "simulate hyper-queen k=3 n=50 trials=1000",
    "tours knight n=6x8 columns=tours",
    "tilings domino n=18 columns=tilings",
    "tilings pentominoes n=4x15 columns=tilings",
});

/// The far end of a family cannot be run, but its work follows the number of placements: OEIS A000170.
struct QueensCount {
  int n;
  double placements;
};
constexpr QueensCount near_end{16, 14'772'512};
constexpr auto far_end = std::to_array<QueensCount>({{20, 39'029'188'884.0},
                                                     {23, 24'233'937'684'440.0},
                                                     {24, 227'514'171'973'736.0},
                                                     {25, 2'207'893'435'808'352.0},
                                                     {27, 2.349'079'671'541'225e17}});
constexpr std::string_view far_family = "search peaceful queen columns=placements far end";

constexpr double tolerated_factor = 4;
/// Below these, an estimate decides nothing and a measurement is mostly noise.
constexpr double least_seconds = 0.05;
constexpr double least_bytes = 16e6;
/// A method that was not chosen is run if it is estimated at no more than this.
constexpr double max_rival_seconds = 2;
/// A run is ended after so much CPU time.
constexpr rlim_t max_seconds = 10;

struct Reading {
  enum class Kind : std::uint8_t { not_run, as_chosen, measured, killed };
  Kind kind = Kind::not_run;
  Cost estimated;
  Cost measured;
  double planning_seconds = 0;
};

Request request_of(std::string_view question, std::string_view method) {
  const std::vector<std::string_view> words = split(question, ' ');
  Request request{std::string(words.front())};
  for (const std::string_view word : std::span(words).subspan(1)) {
    if (const std::size_t sign = word.find('='); sign == std::string_view::npos) {
      request.add_word(std::string(word));
    } else {
      request.set(std::string(word.substr(0, sign)), std::string(word.substr(sign + 1)));
    }
  }
  return request.set("threads", "1").set("method", std::string(method));
}

/// The CPU time so far, and the peak of resident memory.
Cost used_so_far() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), 1024 * static_cast<double>(usage.ru_maxrss)};
}

class DroppedRows : public Output {
 public:
  void add(Record /*record*/) override {}
  void note(std::string /*message*/) override {}
  void draw(std::string /*lines*/) override {}
  void report(Outcome /*outcome*/) override {}
  void in_order(std::function<void(Output&)> step) override { step(*this); }
};

/// Sends a reading once the job is planned, in case the run is ended.
Reading read_here(const Request& request, const std::optional<Cost>& chosen,
                  const std::function<void(const Reading&)>& send) {
  const Cost at_start = used_so_far();
  const Command command = find_command(request.command());
  const Arguments arguments(request, command, false);
  const Context context = arguments.applied_to(Context());
  const Query query = command.prepare(arguments, context);
  const Job job = query.plan_job(0);
  const Cost planned = used_so_far();
  Reading reading{
      .estimated = job.cost, .measured = {}, .planning_seconds = planned.seconds - at_start.seconds};
  if (chosen && chosen->seconds == job.cost.seconds) reading.kind = Reading::Kind::as_chosen;
  if (chosen && (chosen->seconds == job.cost.seconds || job.cost.seconds > max_rival_seconds)) return reading;
  check_resource_limits({0, job.cost.bytes}, context, job.label);

  send({Reading::Kind::killed, job.cost, {}});
  DroppedRows output;
  job.run(context, output);
  const Cost at_end = used_so_far();
  return {Reading::Kind::measured,
          job.cost,
          {at_end.seconds - planned.seconds, at_end.bytes - at_start.bytes},
          reading.planning_seconds};
}

/// Each run has a process of its own, and so a peak of its own.
Reading read_in_child(const Request& request, const std::optional<Cost>& chosen) {
  std::array<int, 2> ends{};
  if (std::fflush(stdout) != 0 || pipe(ends.data()) != 0) throw std::runtime_error("cannot open a pipe");
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot start a process");
  Reading reading;
  if (child == 0) {
    const rlimit limit{max_seconds, max_seconds};
    setrlimit(RLIMIT_CPU, &limit);
    const auto send = [&](const Reading& sent) {
      if (write(ends[1], &sent, sizeof sent) < 0) _exit(1);
    };
    try {
      reading = read_here(request, chosen, send);
    } catch (const Error& error) {
      // A rival may well not apply.
      if (!chosen) fmt::print(stderr, "{}\n", error.what());
    }
    send(reading);
    _exit(0);
  }
  close(ends[1]);
  reading.kind = Reading::Kind::killed;
  for (Reading sent; read(ends[0], &sent, sizeof sent) > 0;) reading = sent;
  close(ends[0]);
  waitpid(child, nullptr, 0);
  return reading;
}

class Comparison {
 public:
  void add_question(std::string_view question) {
    const Request request = request_of(question, "auto");
    const Reading chosen = read_in_child(request, std::nullopt);
    add_row(question, "auto", chosen);
    for (const std::string_view method : find_command(request.command()).methods) {
      if (method == "definition") continue;
      const std::string name = fmt::format("{} {}", request.command(), method);
      const Reading rival = read_in_child(request_of(question, method), chosen.estimated);
      listed_.insert(name);
      if (rival.kind == Reading::Kind::not_run) continue;
      applied_.insert(name);
      if (rival.kind != Reading::Kind::as_chosen) add_row(question, method, rival);
      const bool quicker =
          rival.kind == Reading::Kind::measured && rival.measured.seconds < chosen.measured.seconds;
      if (rival.kind == Reading::Kind::as_chosen || quicker) winners_.insert(name);
    }
  }

  void summarise() const {
    fmt::print("\n{} of {} rows are within a factor of {}.\n", rows_ - misses_, rows_, tolerated_factor);
    for (const std::string& name : listed_) {
      if (!winners_.contains(name))
        fmt::print("- `{}` {}.\n", name, applied_.contains(name) ? "was never the fastest" : "was not run");
    }
  }

 private:
  void add_row(std::string_view question, std::string_view method, const Reading& reading) {
    bool missed = reading.kind != Reading::Kind::measured;
    const auto ratio = [&](double estimated, double measured, double least) {
      if (std::max(estimated, measured) < least) return std::string();
      const bool off = std::max(estimated / measured, measured / estimated) > tolerated_factor;
      missed = missed || off;
      return fmt::format("{0}{1:.2f}{0}", off ? "**" : "", estimated / measured);
    };
    const auto& [kind, estimated, measured, planning] = reading;
    if (missed) {
      fmt::print("| `{}` | {} | | {:.3f} | **unfinished** |\n", question, method, estimated.seconds);
    } else {
      fmt::print("| `{}` | {} | {:.3f} | {:.3f} | {:.3f} | {} | {:.0f} | {:.0f} | {} |\n", question, method,
                 planning, estimated.seconds, measured.seconds,
                 ratio(estimated.seconds, measured.seconds, least_seconds), estimated.bytes / 1e6,
                 measured.bytes / 1e6, ratio(estimated.bytes, measured.bytes, least_bytes));
    }
    ++rows_;
    misses_ += missed ? 1 : 0;
  }

  int rows_ = 0;
  int misses_ = 0;
  /// Methods, each with its command.
  std::set<std::string> listed_;
  std::set<std::string> applied_;
  std::set<std::string> winners_;
};

/// The time for each placement grows slowly with n, so an estimate should be somewhat over the scaled time.
void compare_far_end() {
  const auto question = [](int n) { return fmt::format("search peaceful queen n={} columns=placements", n); };
  const Reading near = read_in_child(request_of(question(near_end.n), "auto"), std::nullopt);
  fmt::print(
      "\n| far end | planning, s | estimated s | scaled from n = {}, s | ratio |\n|---|---|---|---|---|\n",
      near_end.n);
  for (const auto& [n, placements] : far_end) {
    // As a rival, a long job is planned and not run.
    const Reading far = read_in_child(request_of(question(n), "auto"), near.estimated);
    const double scaled = near.measured.seconds * placements / near_end.placements;
    const double ratio = far.estimated.seconds / scaled;
    const bool off = ratio <= 0.5 || ratio >= 2 * tolerated_factor;
    fmt::print("| `{0}` | {1:.3f} | {2:.2g} | {3:.2g} | {4}{5:.2f}{4} |\n", question(n), far.planning_seconds,
               far.estimated.seconds, scaled, off ? "**" : "", ratio);
  }
}

void compare_estimates(std::span<char*> filters) {
  fmt::print(
      "| question | method | planning, s | estimated s | measured s | ratio | estimated MB | measured MB | "
      "ratio |\n"
      "|---|---|---|---|---|---|---|---|---|\n");
  Comparison comparison;
  const auto is_picked = [&](std::string_view question) {
    const auto matches = [&](const char* filter) { return question.find(filter) != std::string_view::npos; };
    return filters.empty() || std::ranges::any_of(filters, matches);
  };
  for (const std::string_view question : questions) {
    if (is_picked(question)) comparison.add_question(question);
  }
  for (const std::string_view filter : filters) {
    if (filter.starts_with('+')) comparison.add_question(filter.substr(1));
  }
  comparison.summarise();
  if (is_picked(far_family)) compare_far_end();
}

}  // namespace
}  // namespace safesquares

int main(int count, char** words) {
  try {
    safesquares::compare_estimates(std::span(words, static_cast<std::size_t>(count)).subspan(1));
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
