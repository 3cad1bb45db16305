#include "commands/test/golden_folder.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "formats/files/file_streams.hpp"
#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "load/suite/suite.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"

namespace sortie::suite {
namespace {

namespace fs = std::filesystem;

/// In the order of `Product`, after `nothing`.
constexpr std::array<std::string_view, 4> kGoldenExtensions{".csv", ".png", ".hash", ".summary"};

bool lies_within(std::string_view file, std::string_view top) {
  const fs::path path = native_path(file);
  const fs::path folder = native_path(top);
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

}  // namespace

GoldenFolder::GoldenFolder(std::string path)
    : path_(std::move(path)), resolved_(os::real_path(path_)) {}

std::string GoldenFolder::golden_for(const std::string& input, const std::string& variant,
                                     Product product) const {
  const fs::path source = native_path(input);
  fs::path golden = native_path(path_);
  if (source.has_root_path()) golden /= "_root";
  for (const fs::path& step : source.relative_path().parent_path()) {
    golden /= step == ".." ? fs::path("_parent") : step;
  }
  golden /= source.stem();
  golden += native_path(variant);
  golden += kGoldenExtensions[static_cast<std::size_t>(product) - 1];
  return golden.generic_string();
}

bool GoldenFolder::is_complete(Files& files) const {
  if (!is_present(format_file())) return false;
  const Source& source = files.read_text(format_file());
  const std::string_view format = trimmed(source.bytes().substr(source.text_begin()));
  if (format != "2") {
    fail_file(code::kGoldenFolder, format_file(),
              "the goldens are in format " + in_quotes(format) + ", and this sortie reads up to 2",
              "use the release that wrote them, or restore the file");
  }
  return true;
}

void GoldenFolder::mark_complete(Files& files) const { files.write(format_file(), kFormatText); }

bool GoldenFolder::holds(const std::string& path) const {
  return lies_within(path, path_) || lies_within(os::real_path(path), resolved_);
}

bool GoldenFolder::is_linked(const std::string& golden) const {
  for (fs::path step = native_path(golden); step.string().size() > path_.size();
       step = step.parent_path()) {
    if (os::is_link(step.string())) return true;
  }
  return false;
}

bool GoldenFolder::is_behind_link(const std::string& suite) const {
  const fs::path home = fs::absolute(native_path(suite)).lexically_normal().parent_path();
  const fs::path written =
      fs::absolute(native_path(path_)).lexically_normal().lexically_relative(home);
  return (native_path(os::real_path(home.string())) / written).lexically_normal() !=
         native_path(resolved_);
}

std::vector<std::string> GoldenFolder::orphans(std::span<const std::string> claimed) const {
  std::multimap<std::string, std::string> by_lower_case;
  for (const std::string& golden : claimed) by_lower_case.emplace(lower_case(golden), golden);

  std::vector<std::string> found =
      disk().is_folder(path_) ? disk().files_below(path_) : std::vector<std::string>();
  std::erase_if(found, [&](const std::string& file) {
    const std::string extension = native_path(file).extension().string();
    if (std::count(kGoldenExtensions.begin(), kGoldenExtensions.end(), extension) == 0) return true;
    // Where names ignore case, a golden whose input was renamed to capitals is still in use.
    const auto [first, last] = by_lower_case.equal_range(lower_case(file));
    return std::any_of(first, last, [&](const auto& golden) {
      std::error_code ignored;
      return golden.second == file ||
             fs::equivalent(native_path(golden.second), native_path(file), ignored);
    });
  });
  return found;
}

void GoldenFolder::remove(const std::string& orphan) const {
  std::error_code error;
  fs::remove(native_path(orphan), error);
  if (error) fail_file(code::kIo, orphan, "cannot remove: " + error.message());
  fs::path folder = native_path(orphan).parent_path();
  while (folder.string().size() > path_.size() && fs::remove(folder, error)) {
    folder = folder.parent_path();
  }
}

bool is_present(const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(native_path(path), ignored));
}

}  // namespace sortie::suite
