// A result that several rows of a file need.
#pragma once

#include <memory>
#include <mutex>

namespace safesquares::claims {

/// Any thread may call it. Those that ask at the same time may each compute the result.
template <typename Result>
class SharedResult {
 public:
  template <typename Compute>
  std::shared_ptr<const Result> get(const Compute& compute) {
    std::unique_lock lock(mutex_);
    if (result_) return result_;
    // The lock is not held meanwhile: a thread that waits for its helpers may take up another claim.
    lock.unlock();
    auto result = std::make_shared<const Result>(compute());
    lock.lock();
    return result_ = std::move(result);
  }

  void forget() {
    const std::scoped_lock lock(mutex_);
    result_.reset();
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const Result> result_;
};

}  // namespace safesquares::claims
