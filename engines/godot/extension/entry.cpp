#include "classes.hpp"

#ifdef _WIN32
#define SORTIE_GODOT_ENTRY __declspec(dllexport)
#else
#define SORTIE_GODOT_ENTRY __attribute__((visibility("default")))
#endif

/// The `entry_symbol` of sortie.gdextension.
extern "C" SORTIE_GODOT_ENTRY GDExtensionBool
sortie_godot_init(GDExtensionInterfaceGetProcAddress look_up, GDExtensionClassLibraryPtr library,
                  GDExtensionInitialization* initialization) {
  namespace godot = sortie::godot;
  if (!godot::find_engine_functions(look_up)) return 0;
  godot::engine.library = library;
  initialization->minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
  initialization->initialize = [](void* /*user*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    godot::register_class(godot::world_class());
    godot::register_class(godot::autotiler_class());
  };
  initialization->deinitialize = [](void* /*user*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) godot::unregister_classes();
  };
  return 1;
}
