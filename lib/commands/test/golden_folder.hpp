#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"

namespace sortie::suite {

/// What a case prints, and so what its golden is.
enum class Product : std::uint8_t { nothing, trace, picture, hash, summary };

/// The one place where `sortie test` overwrites and deletes files.
class GoldenFolder {
 public:
  explicit GoldenFolder(std::string path);

  [[nodiscard]] const std::string& path() const { return path_; }

  /// `input` is relative to the suite. A step up becomes `_parent`, so the result stays inside.
  /// `variant` follows the input's stem, as `.slow` and `@hard` do.
  [[nodiscard]] std::string golden_for(const std::string& input, const std::string& variant,
                                       Product product) const;

  static constexpr std::string_view kFormatText = "2\n";
  /// The file that records the folder's format.
  [[nodiscard]] std::string format_file() const { return path_ + "/FORMAT"; }
  /// Whether the folder is in format 2, which has every case's events and every difficulty. Throws
  /// `Error` for a format that this release does not know.
  [[nodiscard]] bool is_complete(Files& files) const;
  void mark_complete(Files& files) const;

  /// Whether `path` is the folder or lies below it, by name or through links.
  [[nodiscard]] bool holds(const std::string& path) const;

  /// Whether the way from the folder to one of its goldens passes through a link.
  [[nodiscard]] bool is_linked(const std::string& golden) const;

  /// The files that have a golden's extension but are not among `claimed`. Others, such as a
  /// README, are nobody's goldens and are left alone.
  [[nodiscard]] std::vector<std::string> orphans(std::span<const std::string> claimed) const;

  /// Removes an orphan, and the folders that this leaves empty.
  void remove(const std::string& orphan) const;

  /// Whether a link leads from the suite's folder to this one, which may then be anyone's.
  [[nodiscard]] bool is_behind_link(const std::string& suite) const;

 private:
  std::string path_;
  std::string resolved_;
};

/// Whether anything has that name, even a link that leads nowhere.
bool is_present(const std::string& path);

}  // namespace sortie::suite
