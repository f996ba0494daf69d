cmake_minimum_required(VERSION 3.23)
project(intel_sycl C CXX)

find_package(IntelSYCL REQUIRED)

add_executable(program ../common/main.c ../common/square.cpp)
add_sycl_to_target(TARGET program SOURCES ../common/square.cpp)
