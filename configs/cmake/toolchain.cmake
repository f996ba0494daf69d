# Builds a CMake project with sycl-cc:
#   cmake -B build --toolchain PREFIX/share/sycl-cc/configs/cmake/toolchain.cmake -DSYCL_CC_PROFILE=portable

get_filename_component(_sycl_cc_bin "${CMAKE_CURRENT_LIST_DIR}/../../../../bin" ABSOLUTE)
find_program(SYCL_CC_EXECUTABLE sycl-cc HINTS "${_sycl_cc_bin}" REQUIRED)
get_filename_component(_sycl_cc_bin "${SYCL_CC_EXECUTABLE}" DIRECTORY)

set(CMAKE_C_COMPILER "${_sycl_cc_bin}/sycl-cc")
set(CMAKE_CXX_COMPILER "${_sycl_cc_bin}/sycl-c++")
# For IPO; the system's llvm-ar may be too old to read this compiler's bitcode.
foreach(_sycl_cc_language C CXX)
  set(CMAKE_${_sycl_cc_language}_COMPILER_AR "${_sycl_cc_bin}/sycl-llvm-ar" CACHE FILEPATH "LLVM archiver")
  set(CMAKE_${_sycl_cc_language}_COMPILER_RANLIB "${_sycl_cc_bin}/sycl-llvm-ranlib" CACHE FILEPATH "LLVM ranlib")
endforeach()

# As a flag, the profile is something that Ninja, Make and ccache can see change.
set(SYCL_CC_PROFILE "$ENV{SYCL_CC_PROFILE}" CACHE STRING "Comma list of profiles, targets or devices")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SYCL_CC_PROFILE SYCL_CC_EXECUTABLE)
if(SYCL_CC_PROFILE)
  include("${CMAKE_CURRENT_LIST_DIR}/profile-list.cmake")
  # This file is also read for each try_compile, whose source folder is another.
  _sycl_cc_absolute_profile(SYCL_CC_PROFILE "${CMAKE_SOURCE_DIR}" "${SYCL_CC_PROFILE}")
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:--sycl-cc-profile=${SYCL_CC_PROFILE}>")
  add_link_options("$<$<LINK_LANGUAGE:C,CXX>:--sycl-cc-profile=${SYCL_CC_PROFILE}>")
endif()

set(sycl-cc_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "Folder of sycl-cc-config.cmake")

# find_package(IntelSYCL) looks for SYCL beside the compiler, which is now sycl-c++.
get_property(_sycl_cc_probing GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT _sycl_cc_probing)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-resource-dir
    OUTPUT_VARIABLE _sycl_cc_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  get_filename_component(_sycl_cc_root "${_sycl_cc_root}/../../.." ABSOLUTE)
  set(ENV{SYCL_INCLUDE_DIR_HINT} "${_sycl_cc_root}")
  set(ENV{SYCL_LIBRARY_DIR_HINT} "${_sycl_cc_root}")
  if(EXISTS "${_sycl_cc_root}/lib/cmake/IntelSYCL")
    set(IntelSYCL_DIR "${_sycl_cc_root}/lib/cmake/IntelSYCL" CACHE PATH "Folder of IntelSYCLConfig.cmake")
  endif()
endif()
