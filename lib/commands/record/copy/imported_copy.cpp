#include "commands/record/copy/imported_copy.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "formats/files/paths.hpp"

namespace sortie::record {
namespace {

constexpr std::string_view kSidecar = ".import";

/// The asset that an `.import` file describes. Any other path gives itself.
std::string_view asset_of(std::string_view path) {
  return path.ends_with(kSidecar) ? path.substr(0, path.size() - kSidecar.size()) : path;
}

std::string_view imported_folder(int major_version) {
  return major_version == 3 ? ".import/" : ".godot/imported/";
}

bool everything(std::string_view /*path*/) { return true; }

}  // namespace

ImportedCopy::ImportedCopy(CopySource source, const std::string& home)
    : source_(std::move(source)), folder_(home + "/imported"), ledger_path_(folder_ + ".ledger") {}

Listing ImportedCopy::list_source() const {
  // Of hidden folders, a game needs only its C# build, and for Godot 3 its import: a server build
  // of that engine cannot make one.
  const std::string_view kept = source_.major_version == 3 ? ".import/" : ".godot/mono/temp/bin/";
  Listing listing = list_below(source_.folder, [&](std::string_view path) {
    if (std::ranges::count(source_.left_out, path) > 0) return false;
    if (path.starts_with(kept) || kept.starts_with(path)) return true;
    if (path.starts_with(".mono/")) return source_.major_version == 3;
    if (path.starts_with(".godot/")) return false;
    const bool is_folder = path.ends_with('/');
    const std::string name = file_name_of(path.substr(0, path.size() - (is_folder ? 1 : 0)));
    return !name.starts_with(is_folder ? "." : ".sortie-");
  });
  // An `.import` file would lead the engine to the imported form of an asset that has gone.
  std::erase_if(listing, [&](const auto& entry) {
    return entry.first.ends_with(kSidecar) && !listing.contains(asset_of(entry.first));
  });
  return listing;
}

// A copy with no ledger is made again, so a run that is cut short leaves nothing to trust.
void ImportedCopy::begin_change() {
  if (!std::exchange(is_changing_, true)) remove_entry(ledger_path_);
}

void ImportedCopy::update() {
  listing_ = list_source();
  auto saved = decltype(ledger_)::read(ledger_path_);
  if (!saved) remove_entry(folder_);
  is_changing_ = !saved;
  ledger_ = std::move(saved).value_or(decltype(ledger_){});
  make_folder(folder_);

  std::erase_if(ledger_.rows, [&](const auto& row) {
    if (listing_.contains(row.first)) return false;
    begin_change();
    remove_entry(folder_ + "/" + row.first);
    remove_entry(folder_ + "/" + row.first + std::string(kSidecar));
    if (row.first.ends_with(kSidecar)) changed_assets_.emplace_back(asset_of(row.first));
    return true;
  });
  const Listing present =
      list_below(folder_, [](std::string_view path) { return !path.starts_with(".godot/im"); });
  for (const auto& [path, listed] : listing_) update_file(path, listed, present.contains(path));
  forget_imports(present);

  facts_ = digest_of_facts();
  // With no class or uid left, a fresh checkout has no caches to speak of.
  if (facts_ == 0 && ledger_.head.imported_facts != 0) prepare_import();
  if (facts_ == 0 && std::exchange(ledger_.head.imported_facts, 0) != 0) begin_change();
  if (std::exchange(is_changing_, false)) ledger_.write(ledger_path_);
}

void ImportedCopy::update_file(const std::string& path, const ListedFile& listed, bool is_there) {
  const auto [row, is_new] = ledger_.rows.try_emplace(path);
  CopiedFile& file = row->second;
  is_there &= !is_new;
  if (is_there && file.stamp == listed.stamp) return;
  begin_change();
  const std::string original = source_.folder + "/" + path;
  const std::string copy = folder_ + "/" + path;
  if (path.ends_with('/')) return make_folder(copy);

  const std::optional<std::uint64_t> digest = digest_of_contents(original);
  if (!digest) {  // The game could not read the file either.
    ledger_.rows.erase(row);
    return remove_entry(copy);
  }
  file.stamp = listed.is_recent ? 0 : listed.stamp;
  if (is_there && file.digest == *digest) return;
  copy_afresh(original, copy);
  file.digest = *digest;
  file.facts = source_.major_version == 3 ? ImportFacts{} : read_import_facts(copy);
  if (listed.is_seen && !needs_no_importer(path)) changed_assets_.emplace_back(asset_of(path));
}

void ImportedCopy::forget_imports(const Listing& present) {
  std::set<std::string> names;
  for (const std::string& asset : std::exchange(changed_assets_, {})) {
    if (source_.major_version == 3 || !listing_.contains(asset)) continue;
    ledger_.head.has_unimported = 1;
    const std::string sidecar = asset + std::string(kSidecar);
    if (is_media(asset) && !listing_.contains(sidecar) && !present.contains(sidecar))
      ledger_.head.has_new_media = 1;
    names.insert(file_name_of(asset));
  }
  if (names.empty()) return;
  // An imported form is named after its asset: NAME-DIGEST.EXTENSION.
  const std::string imported = folder_ + "/" + std::string(imported_folder(source_.major_version));
  for (const auto& [name, listed] : list_below(imported, everything)) {
    if (names.contains(name.substr(0, name.rfind('-')))) remove_entry(imported + name);
  }
}

std::uint64_t ImportedCopy::digest_of_facts() const {
  const bool is_godot3 = source_.major_version == 3;
  if (is_godot3 && listing_.contains(imported_folder(3))) return 0;
  const std::string settings = read_start(source_.folder + "/project.godot");
  std::uint64_t digest = 0;
  for (const auto& [path, file] : ledger_.rows) {
    if (!listing_.at(path).is_seen) continue;
    std::uint64_t own = file.facts.digest;
    // These imports may write files of the project, as that of a table of translations does.
    const std::string_view asset = asset_of(path);
    const bool is_imported_at_once =
        asset.ends_with(".csv")
            ? settings.find(std::string(asset.substr(0, asset.size() - 3))) != settings.npos
            : !needs_no_importer(asset) && (is_godot3 || !is_media(asset)) &&
                  listing_.contains(std::string(asset).append(kSidecar));
    if (is_imported_at_once) own = file.digest;
    if (own != 0) digest = digest_after(digest + own, path);
  }
  // Godot 3's import keeps its classes in the settings, and an edit there replaces that file.
  return is_godot3 && digest != 0 ? digest_after(digest, settings) : digest;
}

bool ImportedCopy::needs_import() const {
  const auto looks_for_files = [](const auto& row) {
    return row.second.facts.looks_for_files != 0;
  };
  return facts_ != ledger_.head.imported_facts ||
         (ledger_.head.has_new_media != 0 && std::ranges::any_of(ledger_.rows, looks_for_files));
}

// An editor plugin may save settings from a half-imported project: Dialogic empties its lists.
// Godot 3 keeps its classes in that file, so there the import's version stays.
void ImportedCopy::restore_settings() const {
  if (source_.major_version == 3) return;
  copy_afresh(source_.folder + "/project.godot", folder_ + "/project.godot");
}

void ImportedCopy::prepare_import() {
  restore_settings();
  // No digest is 1, so until the import is over, any run will start another.
  ledger_.head.imported_facts = 1;
  if (!is_changing_) ledger_.write(ledger_path_);
  const std::string_view imported = imported_folder(source_.major_version);
  const auto is_outside = [&](std::string_view path) { return path != imported; };
  for (const auto& [path, listed] : list_below(folder_, is_outside)) {
    if (!ledger_.rows.contains(asset_of(path)) && !imported.starts_with(path))
      remove_entry(folder_ + "/" + path);
  }
  // An import also makes assets, such as translations, outside its own folder.
  ledger_.head.has_unimported = source_.major_version == 3 ? 0 : 1;
}

void ImportedCopy::finish_import(bool is_whole) {
  restore_settings();
  ledger_.head.imported_facts = facts_;
  ledger_.head.has_new_media = 0;
  if (is_whole) ledger_.head.has_unimported = 0;
  ledger_.write(ledger_path_);
}

}  // namespace sortie::record
