// Writing files so that a failure is noticed, and harms nothing that was there. All throw `IoError`.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace safesquares {

/// "cannot <action> '<path>': <what errno says>".
[[noreturn]] void throw_file_error(std::string_view action, std::string_view path);

/// An open file, closed with this object.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  /// Whether the path still leads to this file.
  bool is_named(const std::string& path) const;

 private:
  int number_;
};

/// Makes a new file that nobody may read who cannot read `model`, if that exists. Where it fails, as for a
/// name that is taken, the descriptor is not open and `errno` says why.
Descriptor create_like(const std::string& path, const std::string& model);

/// Whether both lead to one regular file, by any kind of link, or would make the same new one.
bool is_same_file(const std::string& left, const std::string& right);

/// Removes from `bytes` what it has written, which is all of them unless it throws.
void write_bytes(int descriptor, std::string_view& bytes, std::string_view path);

/// Whether the path names a device, a pipe or an open descriptor such as /dev/fd/3, none of which can be
/// replaced.
bool is_stream(const std::string& path);
Descriptor open_stream(const std::string& path);

/// Throws unless a file could be written there.
void check_writable(const std::string& path);

/// New content for a file, which takes its place in one step or not at all. Until then it is in a
/// hidden file of its own. Where the file system has locks, a second replacement of the same file is refused
/// meanwhile, and a later one removes what a killed process left.
class Replacement {
 public:
  explicit Replacement(std::string path);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  int descriptor() const { return file_.number(); }
  void commit();

 private:
  std::string path_;
  std::string target_;
  std::string temporary_;
  Descriptor file_;
};

}  // namespace safesquares
