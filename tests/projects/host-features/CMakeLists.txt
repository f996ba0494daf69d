cmake_minimum_required(VERSION 3.21)
project(host_features C CXX)

include(CheckIPOSupported)
check_ipo_supported()

add_library(kernels STATIC ../common/square.cpp)
target_compile_options(kernels PRIVATE -fsycl)
target_link_options(kernels INTERFACE -fsycl)

add_library(report STATIC report.cpp)
target_include_directories(report PRIVATE ../common)
target_precompile_headers(report PRIVATE <cstdio>)
target_link_libraries(report kernels)

add_executable(program main.cpp)
target_link_libraries(program report)
set_target_properties(report program PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
