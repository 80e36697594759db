#include "app/cli/watcher.hpp"

#include <gmp.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>

namespace safesquares {
namespace {

constexpr std::chrono::milliseconds tick_length{50};
/// How long the work may take to notice a stop request.
constexpr std::chrono::milliseconds grace{700};
/// When even saving the rows hangs, as on a pipe that nobody reads.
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

void catch_signals() {
  handle_stop_signals(on_stop_signal);
  // A file size limit is then a write error, like a full disk.
  handle(SIGXFSZ, SIG_IGN);
}

/// GMP can neither take a null pointer nor pass an exception on, so this thread waits for the watcher.
void* or_give_up(void* memory) {
  if (memory) return memory;
  memory_exhausted = true;
  std::this_thread::sleep_for(std::chrono::seconds(last_resort_seconds));
  print_message(out_of_memory);
  ::_exit(exit_too_large);
}

void catch_exhaustion() {
  mp_set_memory_functions(
      [](std::size_t size) { return or_give_up(std::malloc(size)); },
      [](void* old, std::size_t, std::size_t size) { return or_give_up(std::realloc(old, size)); }, nullptr);
}

}  // namespace

void die_if_signalled() {
  handle_stop_signals(SIG_DFL);
  if (caught_signal != 0) die_of(caught_signal);
}

Watcher::Watcher(Destination& destination) : destination_(destination), thread_([this] { watch(); }) {
  catch_signals();
  catch_exhaustion();
}

Watcher::~Watcher() {
  {
    const std::scoped_lock lock(mutex_);
    finished_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

int Watcher::interrupted_exit_code() {
  return exit_by_signal + (caught_signal == 0 ? SIGINT : caught_signal.load());
}

void Watcher::watch() {
  using Clock = std::chrono::steady_clock;
  auto deadline = Clock::time_point::max();
  std::unique_lock lock(mutex_);
  while (!woken_.wait_for(lock, tick_length, [&] { return finished_; })) {
    if (memory_exhausted) end_process(out_of_memory, exit_too_large);
    if (caught_signal != 0 && stop_.request_stop()) deadline = Clock::now() + grace;
    if (Clock::now() >= deadline) end_process(Interrupted().what(), interrupted_exit_code());
    try {
      destination_.tick();
    } catch (const IoError& error) {
      end_process(error.what(), exit_file_error);
    } catch (const std::bad_alloc&) {
      end_process(out_of_memory, exit_too_large);
    }
  }
}

void Watcher::end_process(std::string_view reason, int exit_code) {
  destination_.abandon(reason, /*interrupted=*/exit_code > exit_by_signal);
  die_if_signalled();
  ::_exit(exit_code);
}

}  // namespace safesquares
