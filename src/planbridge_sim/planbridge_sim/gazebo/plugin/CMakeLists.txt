cmake_minimum_required(VERSION 3.16)
project(planbridge_lockstep C CXX)

find_package(gz-sim8 REQUIRED)
add_library(planbridge_lockstep MODULE lockstep.cc)
target_compile_features(planbridge_lockstep PRIVATE cxx_std_17)
target_compile_options(planbridge_lockstep PRIVATE -O1)
target_link_libraries(planbridge_lockstep PRIVATE gz-sim8::core gz-plugin2::register)
install(TARGETS planbridge_lockstep DESTINATION lib)
