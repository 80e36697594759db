// A file system on which flock gives ENOSYS, as Lustre does when it is mounted with `noflock`.
#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>
#include <cstddef>

#include "app/expectations.hpp"

namespace safesquares::testing {
namespace {

/// Makes flock fail in this thread, and in the processes that it starts.
bool lose_locks() {
  std::array<sock_filter, 4> steps{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_flock, 0, 1),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog filter{steps.size(), steps.data()};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

void finish_the_first_of_two_runs() {
  if (!lose_locks()) GTEST_SKIP() << "the kernel has no seccomp filters";
  const Workspace here;
  // The first run is held while it computes a row that takes a moment.
  const std::string words = "safesquares mean rook -n 2,3,70 --format csv";
  const pid_t first = here.start("exec " + words + " --method definition --threads 1 -o t.csv");
  wait_until([&] { return here.has("t.csv.partial") || here.has("t.csv"); });
  ::kill(first, SIGSTOP);
  const Workspace other;
  const pid_t second =
      other.start("exec safesquares mean rook -n 4,1000 --columns n,exact --method definition --force -o " +
                  here.path("t.csv").string());
  wait_until([&] { return here.read("t.csv.partial").find("\n4,") != std::string::npos; });
  EXPECT_FALSE(here.has("t.csv"));
  ::kill(first, SIGCONT);
  EXPECT_EQ(here.finish(first).exit_code, 0);
  const std::string table = run_script(words).out;
  EXPECT_EQ(here.read("t.csv"), table);
  ::kill(second, SIGINT);
  EXPECT_TRUE(mentions(other.finish(second).err, "the finished rows are in"));
  EXPECT_EQ(here.read("t.csv"), table);
  EXPECT_TRUE(mentions(here.read("t.csv.partial"), "\n4,9/130,"));
  EXPECT_EQ(files_in(here), "t.csv t.csv.partial ");
}

TEST(NoLocks, EachOfTwoRunsKeepsToItsOwnFiles) { std::thread(finish_the_first_of_two_runs).join(); }

}  // namespace
}  // namespace safesquares::testing
#endif
