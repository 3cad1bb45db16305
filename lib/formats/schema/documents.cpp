#include "formats/schema/documents.hpp"

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/yaml/yaml.hpp"

namespace sortie {

Syntax syntax_of(std::string_view path) {
  const std::string extension = extension_of(path);
  if (extension == ".json") return Syntax::json;
  if (extension == ".jsonc") return Syntax::jsonc;
  if (extension == ".yaml" || extension == ".yml") return Syntax::yaml;
  if (extension == ".csv" || extension == ".tsv") return Syntax::csv;
  return Syntax::unknown;
}

Syntax syntax_of(const Source& source, bool allows_comments) {
  Syntax syntax = syntax_of(source.name());
  if (syntax == Syntax::unknown) {
    const std::string_view text = source.bytes().substr(source.text_begin());
    syntax = text.starts_with("---") || text.starts_with("%YAML") ? Syntax::yaml : Syntax::json;
  }
  return syntax == Syntax::json && allows_comments ? Syntax::jsonc : syntax;
}

std::vector<Node> parse_documents(Files& files, const Source& source, bool allows_comments) {
  const Syntax syntax = syntax_of(source, allows_comments);
  if (syntax == Syntax::yaml) {
    const std::span<const Node> documents = parse_yaml(files, source);
    return {documents.begin(), documents.end()};
  }
  return {syntax == Syntax::jsonc ? parse_jsonc(files, source) : parse_json(files, source)};
}

}  // namespace sortie
