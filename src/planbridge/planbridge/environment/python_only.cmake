# Included after project() to build an interface package for rclpy alone, in a fraction of the time.
# What it sends and receives is the same as with the full build.
find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
list(FILTER AMENT_EXTENSIONS_rosidl_generate_idl_interfaces EXCLUDE REGEX "^[a-z_]*_cpp:")

# Most of the compiler's time goes into reading the same headers again for each message.
function(compile_as_one_file)
  foreach(kind generator_c generator_py typesupport_c typesupport_fastrtps_c typesupport_introspection_c)
    set(target ${PROJECT_NAME}__rosidl_${kind})
    if(TARGET ${target})
      set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
      # These define the same static names in every file.
      get_target_property(apart ${target} SOURCES)
      list(FILTER apart INCLUDE REGEX "__description\\.c$")
      set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()
# Tried with Jazzy's generators only. What others write may not compile as one file.
if(rosidl_generator_c_VERSION MATCHES "^4\\.6\\." AND NOT CMAKE_VERSION VERSION_LESS 3.19)
  cmake_language(DEFER CALL compile_as_one_file)
endif()
