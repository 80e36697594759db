#pragma once

#include <stdexcept>

namespace safesquares {

/// The base of everything that the library throws. `what()` is one line, or one for each bad claim.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The question is malformed or has no meaning. The program exits with 2.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The job would need too much memory or time. The program exits with 3.
class TooLargeError : public Error {
 public:
  using Error::Error;
};

/// A file could not be read or written, or a needed program is missing. The program exits with 4.
class IoError : public Error {
 public:
  using Error::Error;
};

/// A fault in the library itself. The program exits with 70.
class InternalError : public Error {
 public:
  using Error::Error;
};

/// The context's stop token was triggered. The program exits with 130.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

}  // namespace safesquares
