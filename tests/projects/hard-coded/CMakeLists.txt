cmake_minimum_required(VERSION 3.21)
project(hard_coded CXX)

# CXX is ignored from here on.
if(DPCPP_DIR)
  set(CMAKE_CXX_COMPILER ${DPCPP_DIR}/bin/clang++)
  include_directories(SYSTEM ${DPCPP_DIR}/include)
  link_directories(${DPCPP_DIR}/lib)
else()
  set(CMAKE_CXX_COMPILER icpx)
endif()

add_compile_options(-fsycl)
add_link_options(-fsycl)
add_executable(program ../common/main.cpp ../common/square.cpp)
