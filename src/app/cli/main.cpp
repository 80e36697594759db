// The program as a process: it answers one request, and turns signals and errors into exit codes.
#include <fcntl.h>
#include <gmp.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <functional>
#include <mutex>
#include <new>
#include <optional>
#include <stop_token>
#include <thread>

#include "app/cli/command_line.hpp"
#include "app/cli/destination.hpp"
#include "app/plots/plot.hpp"
#include "app/queries/prepared_table.hpp"
#include "base/parallel.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

enum ExitCode : int {
  exit_done = 0,
  exit_claim_fails = 1,
  exit_bad_input = 2,
  exit_too_large = 3,
  exit_file_error = 4,
  exit_undecided = 5,
  exit_internal_error = 70,
  /// The signal's number is added to this, so Ctrl-C gives 130.
  exit_by_signal = 128,
};

inline constexpr std::string_view out_of_memory =
    "out of memory; try --decimal-only, a smaller n, or a lower --max-memory to be warned in time";

constexpr std::chrono::milliseconds tick_length{50};
/// The work may take so long to notice a stop request.
constexpr std::chrono::milliseconds grace{700};
/// The process dies after this if even saving the rows hangs, as on a pipe that nobody reads.
constexpr unsigned last_resort_seconds = 2;

std::atomic<int> caught_signal = 0;
std::atomic<bool> memory_exhausted = false;

void handle(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(number, &action, nullptr);
}

/// A shell ends a script after Ctrl-C only if the command died of the signal.
[[noreturn]] void die_of(int number) {
  handle(number, SIG_DFL);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, number);
  ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(number);
  // The first process of a container outlives its own signals.
  ::_exit(exit_by_signal + number);
}

void on_stop_signal(int number) {
  if (int none = 0; !caught_signal.compare_exchange_strong(none, number)) return;
  handle(SIGALRM, [](int) { die_of(caught_signal); });
  ::alarm(last_resort_seconds);
}

/// A signal that is ignored stays so: `nohup` ignores SIGHUP, and a script's background job SIGINT.
void handle_stop_signals(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction old {};
    ::sigaction(number, nullptr, &old);
    if (old.sa_handler != SIG_IGN) handle(number, handler);
  }
}

/// GMP can neither take a null pointer nor pass an exception on, so this thread waits for the watcher.
void* or_give_up(void* memory) {
  if (memory) return memory;
  memory_exhausted = true;
  std::this_thread::sleep_for(std::chrono::seconds(last_resort_seconds));
  print_message(out_of_memory);
  ::_exit(exit_too_large);
}

/// Ends the process by the signal that asked for a stop, if one came. Call it after tidying up.
void die_if_signalled() {
  handle_stop_signals(SIG_DFL);
  if (caught_signal != 0) die_of(caught_signal);
}

int interrupted_exit_code() { return exit_by_signal + (caught_signal == 0 ? SIGINT : caught_signal.load()); }

/// Saves the finished rows, prints the reason, and gives the exit code back.
int fail(Destination& destination, std::string_view reason, int exit_code) {
  destination.abandon(reason, /*interrupted=*/exit_code > exit_by_signal);
  return exit_code;
}

/// Reports the exception being handled, and gives its exit code.
int report_failure(Destination& destination) {
  try {
    throw;
  } catch (const InputError& error) {
    return fail(destination, error.what(), exit_bad_input);
  } catch (const TooLargeError& error) {
    return fail(destination, error.what(), exit_too_large);
  } catch (const IoError& error) {
    return fail(destination, error.what(), exit_file_error);
  } catch (const Interrupted& error) {
    return fail(destination, error.what(), interrupted_exit_code());
  } catch (const std::bad_alloc&) {
    return fail(destination, out_of_memory, exit_too_large);
  } catch (const std::exception& error) {
    if (is_failure_to_start_thread(error)) return fail(destination, cannot_start_thread, exit_too_large);
    return fail(destination, std::string("internal error, please report it: ") + error.what(),
                exit_internal_error);
  }
}

[[noreturn]] void end_process(int exit_code) {
  die_if_signalled();
  ::_exit(exit_code);
}

/// Runs on a thread that stays awake while the others are deep in GMP, which cannot be interrupted. It keeps
/// the output moving. After Ctrl-C it asks the work to stop, and if that does not happen soon, it saves the
/// finished rows and ends the process. It does the same when GMP runs out of memory.
void watch(const std::stop_token& finished, Destination& destination, std::stop_source& work) {
  using Clock = std::chrono::steady_clock;
  auto deadline = Clock::time_point::max();
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any woken;
  while (!woken.wait_for(lock, finished, tick_length, [&] { return finished.stop_requested(); })) {
    if (memory_exhausted) end_process(fail(destination, out_of_memory, exit_too_large));
    if (caught_signal != 0 && work.request_stop()) deadline = Clock::now() + grace;
    if (Clock::now() >= deadline)
      end_process(fail(destination, Interrupted().what(), interrupted_exit_code()));
    try {
      destination.tick();
    } catch (const std::exception&) {
      end_process(report_failure(destination));
    }
  }
}

/// Leaves signals, and GMP's lack of memory, to `watch`.
void install_handlers() {
  handle_stop_signals(on_stop_signal);
  // A file size limit is then a write error, like a full disk.
  handle(SIGXFSZ, SIG_IGN);
  mp_set_memory_functions(
      [](std::size_t size) { return or_give_up(std::malloc(size)); },
      [](void* old, std::size_t, std::size_t size) { return or_give_up(std::realloc(old, size)); }, nullptr);
}

int answer(const Invocation& invocation, Destination& destination, const Context& context) {
  PreparedTable table(invocation.request, context, invocation.plot.has_value());
  std::optional<Plot> plot;
  if (invocation.plot) plot.emplace(invocation.request, table, *invocation.plot, context);
  destination.open(invocation, table);
  const Outcome outcome = plot ? plot->run(table, destination) : table.run(destination);
  if (outcome == Outcome::done) return exit_done;
  return outcome == Outcome::failed ? exit_claim_fails : exit_undecided;
}

/// oneTBB's workers start one another, and a failure there is thrown where nothing can catch it.
void report_uncaught_exceptions(Destination& destination) {
  static Destination& reported_to = destination;
  std::set_terminate([] {
    if (std::current_exception()) ::_exit(report_failure(reported_to));
    std::abort();
  });
}

/// A file opened in place of a closed stderr would get our messages. The stand-ins fail when used.
void occupy_closed_streams() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (::fcntl(number, F_GETFD) < 0) ::open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int run_program(int count, char** words) {
  occupy_closed_streams();
  static Destination destination;
  report_uncaught_exceptions(destination);
  std::stop_source work;
  std::jthread watcher;
  try {
    const auto parsed = parse_command_line({words + std::min(count, 1), words + count});
    if (const auto* text = std::get_if<std::string>(&parsed)) {
      std::string_view bytes = *text;
      write_bytes(STDOUT_FILENO, bytes, "-");
      return exit_done;
    }
    watcher = std::jthread(watch, std::ref(destination), std::ref(work));
    install_handlers();
    return answer(std::get<Invocation>(parsed), destination,
                  Context().with_stop_token(work.get_token()).with_progress(destination.progress()));
  } catch (const std::exception&) {
    return report_failure(destination);
  }
}

}  // namespace
}  // namespace safesquares

int main(int argc, char** argv) {
  const int exit_code = safesquares::run_program(argc, argv);
  safesquares::die_if_signalled();
  return exit_code;
}
