cmake_minimum_required(VERSION 3.21)
project(relion_shape C CXX)

find_package(MPI REQUIRED)
set(CMAKE_C_COMPILER ${MPI_C_COMPILER})
set(CMAKE_CXX_COMPILER ${MPI_CXX_COMPILER})
string(APPEND CMAKE_C_FLAGS " -std=c99")

set(sycl_flags -fsycl -fsycl-targets=spir64)

# One archive for everything, of which few files ask for SYCL.
add_library(core STATIC mpi_major.c ../common/square.cpp)
set_source_files_properties(../common/square.cpp PROPERTIES COMPILE_OPTIONS "${sycl_flags}")

add_executable(refine ../common/main.cpp)
target_link_libraries(refine core)
target_link_options(refine PRIVATE ${sycl_flags})

# Uses no kernel, and links without -fsycl.
add_executable(about about.cpp)
target_link_libraries(about core sycl)
