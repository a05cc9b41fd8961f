# Every shipped config is a test: it passes if each of its claims and bounds comes out as expected.
file(GLOB configs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*.yaml)
foreach(config ${configs})
  get_filename_component(name ${config} NAME_WE)
  add_test(NAME config-${name}
           COMMAND program run ${config} --no-figures -o ${CMAKE_CURRENT_BINARY_DIR}/configs/${name})
  set_tests_properties(config-${name} PROPERTIES TIMEOUT 600)
endforeach()
