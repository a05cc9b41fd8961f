# find_package(ratebench) gives the targets ratebench::ratebench and ratebench::program, and:
#
#   ratebench_add_test(NAME name CONFIG file [PLUGIN target-or-file...] [OPTIONS option...])
#
# The test passes when every bound and claim of the config comes out as expected. Its tables go to
# ratebench-results/<name> in the current build folder. OPTIONS are those of `ratebench run`.
include("${CMAKE_CURRENT_LIST_DIR}/ratebench-targets.cmake")

function(ratebench_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "NAME;CONFIG" "PLUGIN;OPTIONS")
  if(NOT DEFINED given_NAME OR NOT DEFINED given_CONFIG OR DEFINED given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: ratebench_add_test(NAME name CONFIG file [PLUGIN ...] [OPTIONS ...])")
  endif()
  get_filename_component(config "${given_CONFIG}" ABSOLUTE)
  set(plugins "")
  foreach(plugin IN LISTS given_PLUGIN)
    if(TARGET "${plugin}")
      set(plugin "$<TARGET_FILE:${plugin}>")
    elseif(NOT plugin MATCHES "^\\$<")
      get_filename_component(plugin "${plugin}" ABSOLUTE)
    endif()
    list(APPEND plugins --plugin "${plugin}")
  endforeach()
  add_test(NAME "${given_NAME}"
           COMMAND ratebench::program run "${config}" --no-figures
                   -o "${CMAKE_CURRENT_BINARY_DIR}/ratebench-results/${given_NAME}" ${plugins} ${given_OPTIONS})
endfunction()
