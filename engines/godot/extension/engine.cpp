#include "engine.hpp"

namespace sortie::godot {

bool find_engine_functions(GDExtensionInterfaceGetProcAddress look_up) {
  bool has_all = true;
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(look_up(name));
    has_all = has_all && function != nullptr;
  };
#define SORTIE_FIND(name) find(engine.name, #name)
  SORTIE_FIND(print_error);
  SORTIE_FIND(global_get_singleton);
  SORTIE_FIND(variant_new_copy);
  SORTIE_FIND(variant_destroy);
  SORTIE_FIND(variant_construct);
  SORTIE_FIND(variant_call);
  SORTIE_FIND(variant_set);
  SORTIE_FIND(variant_get);
  SORTIE_FIND(variant_get_type);
  SORTIE_FIND(variant_stringify);
  SORTIE_FIND(variant_can_convert_strict);
  SORTIE_FIND(variant_get_ptr_destructor);
  SORTIE_FIND(variant_get_ptr_internal_getter);
  SORTIE_FIND(get_variant_from_type_constructor);
  SORTIE_FIND(get_variant_to_type_constructor);
  SORTIE_FIND(string_new_with_utf8_chars_and_len2);
  SORTIE_FIND(string_to_utf8_chars);
  SORTIE_FIND(string_name_new_with_utf8_chars);
  SORTIE_FIND(packed_byte_array_operator_index);
  SORTIE_FIND(packed_byte_array_operator_index_const);
  SORTIE_FIND(packed_int64_array_operator_index);
  SORTIE_FIND(packed_float32_array_operator_index);
  SORTIE_FIND(packed_vector2_array_operator_index);
  SORTIE_FIND(ref_set_object);
  SORTIE_FIND(object_set_instance);
  SORTIE_FIND(object_method_bind_ptrcall);
  SORTIE_FIND(classdb_construct_object2);
  SORTIE_FIND(classdb_get_method_bind);
  SORTIE_FIND(classdb_register_extension_class4);
  SORTIE_FIND(classdb_register_extension_class_method);
  SORTIE_FIND(classdb_unregister_extension_class);
#undef SORTIE_FIND
  return has_all;
}

void log_error(const std::string& message) {
  engine.print_error(message.c_str(), "sortie", "addons/sortie", 0, 0);
}

}  // namespace sortie::godot
