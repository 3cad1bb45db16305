#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "variant.hpp"

// Shows C++ classes to Godot, each as a RefCounted.
namespace sortie::godot {

/// The C++ side of one object.
class Instance {
 public:
  Instance() = default;
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  virtual ~Instance() = default;

  /// Fails for a mistake of the script's, worded as the C API would word it. Returns false.
  bool refuse(const std::string& reason) { return fail("sortie: error[usage]: " + reason); }
  /// Fails with the C API's message unless a call went well.
  bool check(bool went_well);

  std::string error;
  bool is_quiet = false;  ///< Failures are not logged.

 private:
  /// Keeps a message for `error()`, and logs it. Returns false.
  bool fail(std::string message);
};

struct Parameter {
  const char* name = "";
  Type type = kNil;
  std::optional<Variant> fallback;
  const char* class_name = "";  ///< For an object.
};

/// One for each parameter, of a type that converts to it.
using Arguments = std::span<const Variant>;

struct Method {
  const char* name;
  Type result;  ///< An object is of the method's own class.
  std::vector<Parameter> parameters;
  std::function<Variant(Instance&, Arguments)> call;
};

/// A `Method::call` for a function, or a member function, of `Self`.
template <class Self, class Function>
std::function<Variant(Instance&, Arguments)> on(Function function) {
  return [function](Instance& instance, Arguments arguments) -> Variant {
    if constexpr (std::is_invocable_v<Function, Self&>) {
      return std::invoke(function, static_cast<Self&>(instance));
    } else {
      return std::invoke(function, static_cast<Self&>(instance), arguments);
    }
  };
}

struct Class {
  const char* name;
  std::unique_ptr<Instance> (*make)();
  std::vector<Method> methods;
};

/// Each class also gets `error()`.
void register_class(Class described);
void unregister_classes();

/// A new object of a registered class.
Variant make_object(const char* class_name, std::unique_ptr<Instance> instance);

Class world_class();
Class autotiler_class();

}  // namespace sortie::godot
