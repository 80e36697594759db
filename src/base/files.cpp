#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <system_error>

#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Whether the path is an entry of /dev/fd, /proc/self/fd or the like.
bool names_descriptor(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::canonical(path.parent_path() / ".", error);
  return folder == "/dev/fd" || (folder.string().starts_with("/proc/") && folder.filename() == "fd");
}

/// Writing through a symbolic link must keep the link, even one whose target is yet to be made. It stops at a
/// descriptor, whose file somebody holds open.
std::filesystem::path link_target(std::filesystem::path path) {
  constexpr int max_links = 40;
  std::error_code error;
  for (int i = 0; i < max_links && std::filesystem::is_symlink(path, error) && !names_descriptor(path); ++i)
    path = path.parent_path() / std::filesystem::read_symlink(path, error);
  return path;
}

/// The number of this process's descriptor that the path names, if it names one.
std::optional<int> own_descriptor(const std::string& path) {
  if (path == "-") return STDOUT_FILENO;
  const std::filesystem::path target = link_target(path);
  const std::string name = target.filename().string();
  int number = -1;
  std::from_chars(name.data(), name.data() + name.size(), number);
  if (name != std::to_string(number)) return std::nullopt;
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::canonical(target.parent_path(), error);
  if (error) return std::nullopt;
  for (const char* own : {"/dev/fd", "/proc/thread-self/fd"})
    if (folder == std::filesystem::canonical(own, error)) return number;
  return std::nullopt;
}

/// Locks the file until it is closed. False where the file system has no locks, as Lustre with `noflock`.
bool lock_or_refuse(const Descriptor& file, std::string_view path) {
  if (::flock(file.number(), LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) return false;
  throw IoError(
      fmt::format("another run is writing '{}'; wait for it, or name another file", printable(path)));
}

}  // namespace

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

bool Descriptor::is_named(const std::string& path) const {
  struct stat opened {};
  struct stat named {};
  return ::fstat(number_, &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

Descriptor create_like(const std::string& path, const std::string& model) {
  struct stat old {};
  const bool has_model = ::stat(model.c_str(), &old) == 0;
  Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666));
  if (file.is_open() && has_model) {
    const bool same_group = ::fchown(file.number(), static_cast<uid_t>(-1), old.st_gid) == 0;
    // The members of another group get only what everybody has.
    const mode_t for_group = same_group ? S_IRWXG : (old.st_mode & S_IRWXO) << 3;
    ::fchmod(file.number(), old.st_mode & (S_IRWXU | for_group | S_IRWXO));
  }
  return file;
}

bool is_same_file(const std::string& left, const std::string& right) {
  std::error_code error;
  if (std::filesystem::exists(left, error))
    return std::filesystem::is_regular_file(left, error) && std::filesystem::equivalent(left, right, error);
  const auto resolved = [&](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(link_target(path), error), error);
  };
  return resolved(left) == resolved(right) && !error;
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
  return path == "-" || names_descriptor(link_target(path)) || std::filesystem::is_other(path, error);
}

Descriptor open_stream(const std::string& path) {
  // A copy of the descriptor shares its position, so that the table follows what was written before.
  const std::optional<int> own = own_descriptor(path);
  Descriptor file(own ? ::fcntl(*own, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                      : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!file.is_open()) throw_file_error("write", path);
  if ((::fcntl(file.number(), F_GETFL) & O_ACCMODE) == O_RDONLY) {
    errno = EBADF;
    throw_file_error("write", path);
  }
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
  for (int number = 0; temporary_.empty();) {
    const std::string suffix = number == 0 ? "" : fmt::format("-{}", number);
    const std::string name =
        (target.parent_path() / fmt::format(".safesquares-{:x}{}", hash, suffix)).string();
    Descriptor file = create_like(name, target_);
    const bool is_old = !file.is_open() && errno == EEXIST;
    if (is_old) file = Descriptor(::open(name.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (!file.is_open()) throw_file_error("write", is_old ? name : path_);
    const bool locked = lock_or_refuse(file, path_);
    // Another run may have renamed or removed the file before it was locked.
    if (!file.is_named(name)) continue;
    if (!is_old) {
      temporary_ = name;
      file_ = std::move(file);
    } else if (!locked) {
      // Without a lock, nothing shows that the run which made it has ended.
      ++number;
    } else if (::unlink(name.c_str()) != 0) {
      throw_file_error("remove", name);
    }
  }
}

Replacement::~Replacement() {
  if (file_.is_named(temporary_)) ::unlink(temporary_.c_str());
}

void Replacement::commit() {
  if (temporary_.empty()) return;
  // Some file systems report a full disk only now.
  if (::fsync(file_.number()) != 0 && errno != EINVAL) throw_file_error("write", path_);
  // Locks may hold on one machine only, as on NFS with `nolock`.
  if (!file_.is_named(temporary_))
    throw IoError(fmt::format("another run is writing '{}', so this one leaves it alone", printable(path_)));
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw_file_error("replace", path_);
  temporary_.clear();
}

}  // namespace safesquares
