# Joins the remaining arguments into one comma list. The compiler runs in the build folder, so
# profile files are made absolute against BASE.
function(_sycl_cc_absolute_profile result base)
  string(REPLACE "," ";" entries "${ARGN}")
  set(absolute "")
  foreach(entry IN LISTS entries)
    if(entry MATCHES "/|\\.ya?ml$")
      get_filename_component(entry "${entry}" ABSOLUTE BASE_DIR "${base}")
    endif()
    list(APPEND absolute "${entry}")
  endforeach()
  list(JOIN absolute "," joined)
  set(${result} "${joined}" PARENT_SCOPE)
endfunction()
