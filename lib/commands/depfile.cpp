#include "commands/depfile.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

std::string make_word(std::string_view path) {
  // Make would end the rule at these, or run what follows, and no escape works in Ninja as well.
  if (path.find_first_of("\n\r\t;|") != std::string_view::npos) {
    fail_usage("a depfile cannot name " + in_quotes(path),
               "rename the file: Make cannot take a line break, a tab, ; or | in a name");
  }
  std::string word;
  for (const char c : path) {
    if (c == ' ' || c == '#' || c == ':') word += '\\';
    if (c == '$') word += '$';
    word += c;
  }
  return word;
}

}  // namespace

std::string depfile_text(const Files& files, const std::string& depfile, Writer& notes) {
  std::vector<std::string> targets = files.outputs();
  std::vector<std::string> inputs = files.inputs();
  // A file changed in place cannot depend on itself.
  std::erase_if(targets, [&](const std::string& target) {
    return target == depfile || std::binary_search(inputs.begin(), inputs.end(), target);
  });
  if (targets.empty()) targets.push_back(depfile.empty() ? "-" : depfile);

  // Make takes a first name that holds = for an assignment. "$^" comes first instead: Make expands
  // it to nothing here, and Ninja skips it.
  const auto guard = [](const std::string& name) {
    return name.find('=') == std::string::npos ? "" : "$^ ";
  };
  std::string text = guard(targets.front());
  for (const std::string& target : targets) {
    // To Make, a target with a bare % is a pattern.
    for (const char c : make_word(target)) text += c == '%' ? "\\%" : std::string(1, c);
    text += &target == &targets.back() ? ':' : ' ';
  }
  for (const std::string& input : inputs) text += " \\\n  " + (guard(input) + make_word(input));
  text += '\n';
  for (const std::string& input : inputs) {
    // An empty rule for each, so that Make goes on when one has been deleted.
    text += '\n' + (guard(input) + make_word(input)) + ":\n";
    if (input.find_first_of("'\"&^*?<>`") == std::string::npos) continue;
    notes.write("Ninja cannot read " + in_quotes(input) +
                " in a depfile, and would run this every time\n");
  }
  return text;
}

}  // namespace sortie
