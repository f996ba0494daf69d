# find_package(sycl-cc) provides
#
#   sycl_cc_profile(<target> <profile, profile file, SYCL target or device>...)
#
# which builds the C++ sources of <target> as SYCL for that profile. Configuring fails if this
# machine cannot build it, unless SYCL_CC_CHECK is OFF. sycl-cc-recipes(7) has an example.

execute_process(COMMAND "${CMAKE_CXX_COMPILER}" --sycl-cc-version
  RESULT_VARIABLE _sycl_cc_status OUTPUT_QUIET ERROR_QUIET)
if(NOT _sycl_cc_status EQUAL 0)
  set(sycl-cc_FOUND FALSE)
  set(sycl-cc_NOT_FOUND_MESSAGE
    "The C++ compiler is '${CMAKE_CXX_COMPILER}'. Configure a new build folder with CXX=sycl-c++.")
  return()
endif()

get_filename_component(_sycl_cc_folder "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
get_filename_component(_sycl_cc_folder "${_sycl_cc_folder}" DIRECTORY)
include("${_sycl_cc_folder}/profile-list.cmake")

option(SYCL_CC_CHECK "Check the tools of each profile while configuring" ON)

function(sycl_cc_profile target first)
  _sycl_cc_absolute_profile(profile "${CMAKE_CURRENT_SOURCE_DIR}" ${first} ${ARGN})
  # The check builds a kernel, so it is made once for a build folder.
  list(FIND _SYCL_CC_CHECKED "${profile}" checked)
  if(SYCL_CC_CHECK AND checked EQUAL -1)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" --doctor "${profile}"
      WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
      RESULT_VARIABLE status OUTPUT_VARIABLE report ERROR_VARIABLE report)
    if(NOT status EQUAL 0)
      message(NOTICE "${report}")
      message(FATAL_ERROR "Cannot build ${target} with profile '${profile}'; the reason is above.")
    endif()
    set(_SYCL_CC_CHECKED ${_SYCL_CC_CHECKED} "${profile}" CACHE INTERNAL "Profiles that built")
  endif()

  # The device code of an archive is finished by whatever links it. That must use the same profile,
  # and CMake refuses a target that would get two.
  set(scope PRIVATE)
  set_target_properties(${target} PROPERTIES SYCL_CC_PROFILE "${profile}")
  get_target_property(type ${target} TYPE)
  if(type MATCHES "STATIC_LIBRARY|OBJECT_LIBRARY")
    set(scope PUBLIC)
    set_target_properties(${target} PROPERTIES INTERFACE_SYCL_CC_PROFILE "${profile}")
    set_property(TARGET ${target} APPEND PROPERTY COMPATIBLE_INTERFACE_STRING SYCL_CC_PROFILE)
  endif()

  set(flag "--sycl-cc-profile=${profile}")
  target_compile_options(${target}
    PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fsycl>" ${scope} "$<$<COMPILE_LANGUAGE:CXX>:${flag}>")
  target_link_options(${target} ${scope} -fsycl "${flag}")
endfunction()
