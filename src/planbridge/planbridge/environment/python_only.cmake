# Included after project() to build an interface package for rclpy alone, in a fraction of the time.
# What it sends and receives is the same as with the full build.
find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
list(FILTER AMENT_EXTENSIONS_rosidl_generate_idl_interfaces EXCLUDE REGEX "^[a-z_]*_cpp:")

# Most of the time goes into reading the same headers again for each message.
function(compile_as_one_file)
  foreach(target ${PROJECT_NAME}__rosidl_typesupport_fastrtps_c ${PROJECT_NAME}__rosidl_generator_py)
    if(TARGET ${target})
      set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
  endforeach()
endfunction()
if(NOT CMAKE_VERSION VERSION_LESS 3.19)
  cmake_language(DEFER CALL compile_as_one_file)
endif()
