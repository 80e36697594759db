// Runs the built program as a user would:
//
//   const Workspace here;
//   here.write("claims.csv", "piece,n,value\nqueen,1,0\n");
//   const Ran ran = here.run("safesquares check claims.csv");
//
// A test folder that includes this file has the program built first.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

namespace safesquares::testing {

struct Ran {
  /// A fatal signal gives 128 plus its number, as in a shell.
  int exit_code = 0;
  std::string out;
  std::string err;
};

/// Gives SAFESQUARES_PROGRAM, or else build/safesquares.
inline std::filesystem::path program_path() {
  const char* named = std::getenv("SAFESQUARES_PROGRAM");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return std::filesystem::canonical(named ? named : "build/safesquares");
}

/// A fresh folder, removed with this object, in which scripts run one at a time.
class Workspace {
 public:
  Workspace() {
    std::string name = (std::filesystem::temp_directory_path() / "safesquares-test-XXXXXX").string();
    if (!::mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
    root_ = name;
    std::filesystem::create_directory(path());
    std::filesystem::create_directory(root_ / "bin");
    std::filesystem::create_symlink(program_path(), root_ / "bin" / "safesquares");
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  std::filesystem::path path(const std::string& name = "") const { return root_ / "work" / name; }
  bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
  /// Gives no bytes if there is no such file.
  std::string read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
    return bytes.str();
  }
  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
  }

  /// Runs a bash script with the program on its PATH, and nothing on its standard input.
  Ran run(const std::string& script) const { return finish(start(script)); }

  /// Gives the script's process, which is the program's own after `exec safesquares ...`.
  pid_t start(const std::string& script) const {
    write("../script", "PATH=\"$0/bin:$PATH\"; cd \"$0/work\"; exec </dev/null >../out 2>../err\n" + script);
    write("../out", "");
    const pid_t process = ::fork();
    if (process < 0) throw std::runtime_error("cannot start bash");
    if (process > 0) return process;
    // A test runner may have been started with these ignored.
    for (const int number : {SIGINT, SIGPIPE}) std::signal(number, SIG_DFL);
    ::execlp("bash", "bash", "-c", "source \"$0/script\"", root_.c_str(), nullptr);
    ::_exit(127);
  }
  std::string output_so_far() const { return read("../out"); }
  Ran finish(pid_t process) const {
    int status = 0;
    if (::waitpid(process, &status, 0) != process) throw std::runtime_error("cannot wait for bash");
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output_so_far(),
            read("../err")};
  }

 private:
  std::filesystem::path root_;
};

/// Runs a script that leaves no file worth reading.
inline Ran run_script(const std::string& script) { return Workspace().run(script); }

}  // namespace safesquares::testing
