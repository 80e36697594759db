#include "core/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <system_error>

#include "core/unicode.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Writing through a symbolic link must keep the link, even one whose target is yet to be made.
std::filesystem::path link_target(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int i = 0; i < most_links && std::filesystem::is_symlink(path, error); ++i)
    path = path.parent_path() / std::filesystem::read_symlink(path, error);
  return path;
}

bool is_standard_output(const std::string& path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1";
}

/// Makes a new file, and locks it for as long as it is open. Removes an old one that nobody has locked.
Descriptor create_locked(const std::string& path, const std::string& name_in_messages) {
  while (true) {
    Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    const bool is_old = !file.is_open() && errno == EEXIST;
    if (is_old) file = Descriptor(::open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (!file.is_open()) throw_file_error("write", is_old ? path : name_in_messages);
    lock_or_refuse(file, name_in_messages);
    // Another run may have renamed or removed the file before it was locked.
    struct stat opened {};
    struct stat named {};
    if (::fstat(file.number(), &opened) != 0) throw_file_error("write", name_in_messages);
    if (::lstat(path.c_str(), &named) != 0 || named.st_ino != opened.st_ino) continue;
    if (!is_old) return file;
    if (::unlink(path.c_str()) != 0) throw_file_error("remove", path);
  }
}

}  // namespace

void lock_or_refuse(const Descriptor& file, std::string_view path) {
  if (::flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw IoError(
        fmt::format("another run is writing '{}'; wait for it, or name another file", printable(path)));
}

void throw_file_error(std::string_view action, std::string_view path) {
  const std::string cause = std::generic_category().message(errno);
  throw IoError(fmt::format("cannot {} {}: {}", action,
                            path == "-" ? "standard output" : fmt::format("'{}'", printable(path)), cause));
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (is_open()) ::close(number_);
}

void write_bytes(int descriptor, std::string_view& bytes, std::string_view path) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw_file_error("write", path);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

bool is_stream(const std::string& path) {
  std::error_code error;
  return is_standard_output(path) || std::filesystem::is_other(path, error);
}

Descriptor open_stream(const std::string& path) {
  Descriptor file(is_standard_output(path) ? ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                                           : ::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file.is_open()) throw_file_error("write", path);
  return file;
}

void check_writable(const std::string& path) {
  if (is_stream(path)) return;
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    errno = EISDIR;
    throw_file_error("write", path);
  }
  if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT) throw_file_error("write", path);
  if (::access((link_target(path).parent_path() / ".").c_str(), W_OK) != 0) throw_file_error("write", path);
}

Replacement::Replacement(std::string path) : path_(std::move(path)) {
  if (is_stream(path_)) {
    file_ = open_stream(path_);
    return;
  }
  check_writable(path_);
  const std::filesystem::path target = link_target(path_);
  target_ = target.string();
  // The name depends on the target alone, so that the next run finds what a killed one left.
  const std::size_t hash = std::hash<std::string>()(target.filename().string());
  temporary_ = (target.parent_path() / fmt::format(".safesquares-{:x}", hash)).string();
  file_ = create_locked(temporary_, path_);
  struct stat old {};
  if (::stat(target_.c_str(), &old) == 0) ::fchmod(file_.number(), old.st_mode & 0777);
}

Replacement::~Replacement() {
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void Replacement::commit() {
  if (temporary_.empty()) return;
  // Some file systems report a full disk only now.
  if (::fsync(file_.number()) != 0 && errno != EINVAL) throw_file_error("write", path_);
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw_file_error("replace", path_);
  temporary_.clear();
}

}  // namespace safesquares
