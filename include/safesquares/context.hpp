#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

namespace safesquares {

/// How a job may use the machine. No setting changes an answer. Copies are cheap, and safe to share
/// between threads.
class Context {
 public:
  /// Receives the estimated share of a table that is done, from 0 to 1. Calls never overlap.
  using Progress = std::function<void(double)>;

  /// All cores, most of the memory that the process may use, and the method "auto".
  Context();

  /// At most this many threads for each call; 1 or more.
  Context with_threads(int threads) const;
  /// Refuse jobs estimated to need more than this many bytes.
  Context with_max_memory(std::uint64_t bytes) const;
  /// Start jobs even when they are estimated to take more than a day.
  Context with_force(bool force = true) const;
  /// "auto", or "definition" for the brute-force twin. Other names may change between releases.
  Context with_method(std::string method) const;
  /// A stop request makes the running job throw `Interrupted`.
  Context with_stop_token(std::stop_token token) const;
  Context with_progress(Progress progress) const;

  /// The threads that jobs will use: no more than the machine has.
  int threads() const;
  std::uint64_t max_memory() const;
  bool force() const;
  const std::string& method() const;
  const Progress& progress() const;
  bool stop_requested() const;
  /// Throws `Interrupted` after a stop request.
  void throw_if_stopped() const;

 private:
  struct State;
  template <typename Change>
  Context changed(Change change) const;

  std::shared_ptr<const State> state_;
};

}  // namespace safesquares
