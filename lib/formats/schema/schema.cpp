#include "formats/schema/schema.hpp"

#include <map>
#include <mutex>

#include "formats/json/json.hpp"
#include "formats/schema/lookup/references.hpp"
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
  explicit Compiled(std::deque<schema::Shape> made) : shapes(std::move(made)) {
    for (const schema::Shape& shape : shapes) {
      for (const schema::LinkMark& mark : shape.marks) {
        has_marks = true;
        if (mark.role == schema::LinkMark::Role::id) id_kinds.insert(mark.kind);
      }
    }
  }

  std::deque<schema::Shape> shapes;
  std::vector<Schema> parts;  ///< Whose shapes `shapes` point to.
  std::set<std::string_view> id_kinds;
  bool has_marks = false;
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
    made.compiled_ = std::make_shared<Compiled>(schema::compile_built_in_shapes(reference));
    return made;
  });
}

Schema Schema::compile(Files& files, const Node& root, const SchemaOptions& options) {
  Schema made;
  made.compiled_ = std::make_shared<Compiled>(schema::compile_shapes(files, root, options));
  return made;
}

Schema Schema::all_of(std::vector<Schema> parts) {
  if (parts.size() == 1) return parts.front();
  const auto whole = std::make_shared<Compiled>(std::deque<schema::Shape>(1));
  whole->shapes.front().combines = true;
  for (const Schema& part : parts) {
    whole->shapes.front().all_of.push_back(&part.root());
    whole->id_kinds.insert(part.id_kinds().begin(), part.id_kinds().end());
    whole->has_marks |= part.compiled_->has_marks;
  }
  whole->parts = std::move(parts);
  Schema made;
  made.compiled_ = whole;
  return made;
}

bool Schema::check(const Node& value, Diagnostics& diagnostics) const {
  return schema::check_shape(root(), {&value, 1}, diagnostics, nullptr);
}

bool Schema::check(std::span<const Node> values, Diagnostics& diagnostics,
                   std::vector<schema::Link>& links) const {
  return schema::check_shape(root(), values, diagnostics, compiled_->has_marks ? &links : nullptr);
}

const std::set<std::string_view>& Schema::id_kinds() const { return compiled_->id_kinds; }

const schema::Shape& Schema::root() const { return compiled_->shapes.front(); }

}  // namespace sortie
