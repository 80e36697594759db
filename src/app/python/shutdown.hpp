// An interpreter that shuts down ends each daemon thread that wants the GIL, by unwinding its stack. Under
// C++ frames that aborts the process, so such threads must leave the module first.
#pragma once

#include <pybind11/pybind11.h>

namespace safesquares::python {

/// Lives as long as a call that releases the GIL or runs Python code. Python's exit waits for it.
class CallUnderWay {
 public:
  CallUnderWay();
  CallUnderWay(const CallUnderWay&) = delete;
  CallUnderWay& operator=(const CallUnderWay&) = delete;
  ~CallUnderWay();
};

/// For the bindings of such calls.
using DelaysExit = pybind11::call_guard<CallUnderWay>;

/// Throws what a signal handler raises, or `SystemExit` on a daemon thread once Python has begun to exit.
void throw_if_interrupted();

/// Registers the hooks for Python's exit and for a fork.
void watch_for_shutdown();

}  // namespace safesquares::python
