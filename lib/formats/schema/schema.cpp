#include "formats/schema/schema.hpp"

#include <map>
#include <mutex>

#include "formats/json/json.hpp"
#include "formats/schema/references.hpp"
#include "formats/schema/shape.hpp"
#include "formats/schema/shorthand.hpp"
#include "formats/source/embedded.hpp"

namespace sortie {
namespace {

/// Constants that are worked out at first need, since most runs need few of them.
template <class Value>
class MadeOnce {
 public:
  template <class Make>
  const Value& get(std::string_view name, Make make) {
    const std::lock_guard lock(mutex_);
    const auto known = values_.find(name);
    return (known != values_.end() ? known : values_.emplace(name, make()).first)->second;
  }

 private:
  std::recursive_mutex mutex_;
  std::map<std::string, Value, std::less<>> values_;
};

}  // namespace

struct Schema::Compiled {
  std::deque<schema::Shape> shapes;
};

const Node& built_in_schema_source(std::string_view name) {
  static StringWriter nowhere;
  static Files files(nowhere);
  static MadeOnce<Node> sources;
  return sources.get(name, [&] {
    const std::string_view text = embedded_file(kSchemaFolder + std::string(name));
    if (text.empty()) fail_file(code::kBadSchema, std::string(name), "there is no such schema");
    return parse_json(files, files.hold(std::string(name), std::string(text)));
  });
}

const Node& built_in_schema_document(std::string_view name) {
  static StringWriter nowhere;
  static Files files(nowhere);
  static MadeOnce<Node> documents;
  return documents.get(name, [&] { return schema::expand(files, built_in_schema_source(name)); });
}

const Schema& Schema::built_in(std::string_view reference) {
  static MadeOnce<Schema> schemas;
  return schemas.get(reference, [&] {
    Schema made;
    made.compiled_ =
        std::make_shared<Compiled>(Compiled{schema::compile_built_in_shapes(reference)});
    return made;
  });
}

Schema Schema::compile(Files& files, const Node& root) {
  Schema made;
  made.compiled_ = std::make_shared<Compiled>(Compiled{schema::compile_shapes(files, root)});
  return made;
}

bool Schema::check(const Node& value, Diagnostics& diagnostics) const {
  return schema::check_shape(compiled_->shapes.front(), value, diagnostics);
}

}  // namespace sortie
