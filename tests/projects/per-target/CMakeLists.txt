cmake_minimum_required(VERSION 3.21)
project(per_target C CXX)

find_package(sycl-cc REQUIRED)

add_library(for_cpu STATIC ../common/square.cpp)
sycl_cc_profile(for_cpu baseline-cpu.yaml)

# It gets its profile from the archive.
add_executable(cpu_program ../common/main.c)
target_link_libraries(cpu_program for_cpu)

set(GPUS sm_80 gfx90a CACHE STRING "Devices of gpu_program")
add_executable(gpu_program ../common/main.c ../common/square.cpp)
sycl_cc_profile(gpu_program ${GPUS})

if(MISMATCH)
  target_link_libraries(gpu_program for_cpu)
endif()
