pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET yaml-0.1 libarchive libxxhash)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(main|library_defaults)\\.c$")
add_library(bench STATIC ${sources})
target_include_directories(bench PUBLIC .)
target_link_libraries(bench PUBLIC ratebench PkgConfig::FORMATS PkgConfig::GLIB ${CSV_LIBRARY} ${GSL_LIBRARY} OpenMP::OpenMP_C
                      ${CMAKE_DL_LIBS} :libstdc++.so.6 m)

add_library(entry OBJECT main.c library_defaults.c)
target_link_libraries(entry PRIVATE bench)
add_executable(program $<TARGET_OBJECTS:entry>)
set_target_properties(program PROPERTIES OUTPUT_NAME ratebench RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(program PRIVATE bench)

file(GLOB fragments CONFIGURE_DEPENDS */*.cmake)
foreach(fragment ${fragments})
  include(${fragment})
endforeach()
