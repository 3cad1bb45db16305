#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "commands/job.hpp"

namespace sortie {

struct ValidateJob : Job {
  std::vector<std::string> paths;
  std::string output = "-";
  std::size_t format = 0;  ///< Index into `report::formats()`.
  std::string kind;
  std::string engine;                ///< For `in_engine`. Empty: look for one.
  std::vector<std::string> schemas;  ///< Each is FILE or GLOB=FILE.
  std::vector<std::string> refs;     ///< Each is FILE, FOLDER or URL=FOLDER.
  std::vector<std::string> includes;
  std::vector<std::string> excluded;
  std::vector<std::string> sets;
  std::string baseline;  ///< An earlier report in JSON, whose findings are not failures.
  std::optional<std::int64_t> max_shown;
  int threads = 0;
  bool also_run = false;
  bool unused = false;
  bool in_engine = false;
  bool own_schema = false;
  bool check_formats = false;
  bool jsonc = false;

  /// Whether a file's verdict can depend on the ids in the others. Throws `Error` at a bad schema.
  [[nodiscard]] bool checks_ids_across_files(const Files& files) const;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
