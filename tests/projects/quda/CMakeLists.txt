cmake_minimum_required(VERSION 3.21)
project(quda_shape CXX)

add_library(lattice SHARED square.cu)
set_source_files_properties(square.cu PROPERTIES LANGUAGE CXX)
target_compile_options(lattice PRIVATE -fsycl -fsycl-targets=spir64_gen -Werror
  "SHELL:-x c++" "SHELL:-mllvm -pragma-unroll-threshold=16")
if(CMAKE_CXX_COMPILER_ID STREQUAL IntelLLVM)
  target_compile_options(lattice PRIVATE -fhonor-nan-compares)
endif()
target_link_options(lattice PRIVATE -fsycl -fsycl-targets=spir64_gen
  -fsycl-device-code-split=per_kernel -fsycl-max-parallel-link-jobs=8 -flink-huge-device-code)

add_executable(program ../common/main.cpp)
target_link_libraries(program lattice)
