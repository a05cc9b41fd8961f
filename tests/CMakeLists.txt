pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)

# Exit status 77 marks a test that lacks something optional, such as the real data sets.
function(add_skippable_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
                       ENVIRONMENT "RATEBENCH=$<TARGET_FILE:program>;PYTHONDONTWRITEBYTECODE=1")
endfunction()

file(GLOB_RECURSE units CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${units})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE bench ratebench_internal PkgConfig::CMOCKA)
  add_skippable_test(${name} ${name})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_skippable_test(${name} ${PYTEST} -q -rs -p no:cacheprovider ${script})
endforeach()

file(GLOB fragments CONFIGURE_DEPENDS *.cmake)
foreach(fragment ${fragments})
  include(${fragment})
endforeach()
