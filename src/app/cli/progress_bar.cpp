#include "app/cli/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace safesquares {
namespace {

constexpr int bar_width = 30;

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(::isatty(STDERR_FILENO) != 0) {}

void ProgressBar::start(double estimated_seconds) {
  estimated_seconds_ = estimated_seconds;
  last_report_time_ = Clock::now();
}

void ProgressBar::draw() {
  using Seconds = std::chrono::duration<double>;
  const auto now = Clock::now();
  const auto elapsed = std::chrono::duration_cast<std::chrono::seconds>(now - started_).count();
  if (!on_terminal_ || estimated_seconds_ == 0 || elapsed < 1) return;
  if (const double reported = reported_; reported != last_report_) {
    last_report_ = reported;
    last_report_time_ = now;
  }
  // Between reports, the bar creeps on at the estimated pace, ever more slowly, and never fills.
  const double left = std::max(1 - last_report_, 1e-3);
  const double pace = Seconds(now - last_report_time_).count() / (left * estimated_seconds_);
  shown_ = std::min(std::max(shown_, 1 - left * std::exp(-1.5 * pace)), 0.99);
  const int filled = static_cast<int>(shown_ * bar_width);
  std::array<char, 80> line{};
  fmt::format_to_n(line.data(), line.size() - 1, "\r[{:#<{}}{:.<{}}] {:2}%  {}:{:02}", "", filled, "",
                   bar_width - filled, static_cast<int>(shown_ * 100), elapsed / 60, elapsed % 60);
  std::fputs(line.data(), stderr);
  drawn_ = true;
}

void ProgressBar::erase() {
  if (drawn_) std::fputs("\r\033[K", stderr);
  drawn_ = false;
}

}  // namespace safesquares
