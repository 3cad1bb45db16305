#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"

namespace sortie::schema {

/// The local files that stand for schemas' addresses. A folder is read only when an address is
/// looked for in it. It serves one thread at a time.
class Catalog {
 public:
  explicit Catalog(bool allows_comments = false) : allows_comments_(allows_comments) {}

  /// Takes a schema, or every one below a folder, to be known by its `$id`, its path from that
  /// folder or its file's name.
  void add(const std::string& path);
  /// Makes the addresses that start with `prefix` stand for the files below `folder`.
  void map(std::string prefix, std::string folder);

  /// The path of the schema that `written`, in the file of `where`, names; empty if there is none.
  /// `uri` is `written` made absolute. It tries the mapped folders, the path beside that file, the
  /// `$id`s that were added, those in the same folder, the path from each added folder, and the
  /// added files' names, in that order. Throws `Error` at `where` if two different files claim the
  /// address.
  std::string locate(const std::string& uri, std::string_view written, Span where);

  /// The file that a mapped folder has for `uri`; empty if there is none.
  [[nodiscard]] std::string mapped(std::string_view uri) const;

  /// The schema in a file.
  Node read(Files& files, const std::string& path, Span named_at = {}) const;

 private:
  /// From an address to the paths that claim it.
  using Claims = std::map<std::string, std::vector<std::string>, std::less<>>;
  struct Shelf {
    Claims roots;     ///< By the `$id` of the whole file, both as written and made absolute.
    Claims embedded;  ///< By an `$id` inside it.
    Claims names;     ///< By the file's name.
  };

  void shelve(const std::string& path, Shelf& shelf) const;
  const Shelf& siblings_of(const std::string& file);
  [[nodiscard]] std::string claimant(const Claims& claims, std::string_view uri, Span where) const;
  [[nodiscard]] std::string from_added_folders(std::string_view written, Span where) const;

  bool allows_comments_;
  std::vector<std::pair<std::string, std::string>> folders_;  ///< The longest prefix first.
  Shelf added_;
  std::vector<std::string> added_folders_;
  std::map<std::string, Shelf> siblings_;  ///< By folder.
};

}  // namespace sortie::schema
