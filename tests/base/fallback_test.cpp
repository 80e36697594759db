#include "base/deadline.hpp"

#include <gtest/gtest.h>

#include <stop_token>
#include <thread>

namespace safesquares {
namespace {

Plan<int> answering(int answer, double seconds) {
  return {"answering", {seconds, 0}, [answer](const Context& /*context*/) { return answer; }};
}

Plan<int> endless_plan() {
  return {"endless", {}, [](const Context& context) -> int {
            for (;; std::this_thread::yield()) context.throw_if_stopped();
          }};
}

TEST(Fallback, IsNotRunAfterAnAnswer) {
  EXPECT_EQ(with_fallback(answering(1, 0), answering(2, 1000), "the job").run(Context()), 1);
}

TEST(Fallback, TakesOverFromAJobThatDoesNotEnd) {
  EXPECT_EQ(with_fallback(endless_plan(), answering(2, 0), "the job").run(Context()), 2);
}

TEST(Fallback, TakesOverFromAJobThatOutgrowsTheMemory) {
  const Plan<int> growing{
      "growing", {}, [](const Context& /*context*/) -> int { throw TooLargeError("full"); }};
  EXPECT_EQ(with_fallback(growing, answering(2, 1000), "the job").run(Context()), 2);
}

TEST(Fallback, IsNotRunAfterAStopRequest) {
  std::stop_source stop;
  stop.request_stop();
  const Plan<int> plan = with_fallback(endless_plan(), answering(2, 1000), "the job");
  EXPECT_THROW(plan.run(Context().with_stop_token(stop.get_token())), Interrupted);
}

}  // namespace
}  // namespace safesquares
