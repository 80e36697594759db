#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <exception>
#include <new>
#include <optional>

#include "app/cli/command_line.hpp"
#include "app/cli/destination.hpp"
#include "app/cli/resume.hpp"
#include "app/cli/watcher.hpp"
#include "app/plots/plot.hpp"
#include "app/queries/prepared_table.hpp"
#include "base/parallel.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

int answer(const Invocation& invocation, Destination& destination, const Context& context) {
  PreparedTable table(invocation.request, context, invocation.plot.has_value());
  std::optional<Plot> plot;
  if (invocation.plot) plot.emplace(invocation.request, table, *invocation.plot, context);
  const PartialSetup partial =
      is_stream(invocation.output) ? PartialSetup() : read_earlier_runs(table, invocation);
  destination.open(invocation.output, invocation.format, table, partial);
  const Outcome outcome = plot ? plot->run(table, destination) : table.run(destination);
  if (outcome == Outcome::done) return exit_done;
  return outcome == Outcome::failed ? exit_claim_fails : exit_undecided;
}

/// Reports the exception being handled, and gives its exit code.
int report_failure(Destination& destination) {
  const auto fail = [&](std::string_view reason, int code) {
    destination.abandon(reason, /*interrupted=*/code > exit_by_signal);
    return code;
  };
  try {
    throw;
  } catch (const InputError& error) {
    return fail(error.what(), exit_bad_input);
  } catch (const TooLargeError& error) {
    return fail(error.what(), exit_too_large);
  } catch (const IoError& error) {
    return fail(error.what(), exit_file_error);
  } catch (const Interrupted& error) {
    return fail(error.what(), Watcher::interrupted_exit_code());
  } catch (const std::bad_alloc&) {
    return fail(out_of_memory, exit_too_large);
  } catch (const std::exception& error) {
    if (is_failure_to_start_thread(error)) return fail(cannot_start_thread, exit_too_large);
    return fail(std::string("internal error, please report it: ") + error.what(), exit_internal_error);
  }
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
  std::optional<Watcher> watcher;
  try {
    const auto parsed = parse_command_line({words + std::min(count, 1), words + count});
    if (const auto* text = std::get_if<std::string>(&parsed)) {
      std::string_view bytes = *text;
      write_bytes(STDOUT_FILENO, bytes, "-");
      return exit_done;
    }
    watcher.emplace(destination);
    return answer(std::get<Invocation>(parsed), destination,
                  Context().with_stop_token(watcher->stop_token()).with_progress(destination.progress()));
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
