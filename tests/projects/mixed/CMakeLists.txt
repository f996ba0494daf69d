cmake_minimum_required(VERSION 3.21)
project(mixed C CXX)

set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

try_run(probe_status probe_built ${PROJECT_BINARY_DIR}/probe ${PROJECT_SOURCE_DIR}/probe.cpp
  COMPILE_OUTPUT_VARIABLE probe_log RUN_OUTPUT_VARIABLE probe_output)
if(NOT probe_built OR NOT probe_status EQUAL 0)
  message(FATAL_ERROR "A SYCL program does not build and start:\n${probe_log}${probe_output}")
endif()

add_library(kernels OBJECT ../common/square.cpp)
add_library(square_static STATIC $<TARGET_OBJECTS:kernels>)
add_library(square_shared SHARED $<TARGET_OBJECTS:kernels>)

add_executable(c_static ../common/main.c)
target_link_libraries(c_static square_static)
set_target_properties(c_static PROPERTIES LINKER_LANGUAGE C)

add_executable(cxx_shared ../common/main.cpp)
target_link_libraries(cxx_shared square_shared)
