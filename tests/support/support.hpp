#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"

namespace sortie::test {

/// What a loader needs, with standard output captured.
struct Workspace {
  StringWriter out;
  Files files{out};
  Diagnostics diagnostics;

  /// Parses `text` as the file "test.json".
  Node json(std::string text);
  /// The code of each diagnostic so far, in order.
  [[nodiscard]] std::vector<std::string> codes() const;
};

/// A new folder, removed with all that it holds when this goes.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] std::string path(const std::string& name = {}) const;
  /// Returns the file's path.
  [[nodiscard]] std::string write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  std::string root_;
};

/// The diagnostic of the `Error` that `work` throws. Throws if it throws none.
Diagnostic thrown_by(const std::function<void()>& work);

}  // namespace sortie::test
