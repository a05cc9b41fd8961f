# Compiles the gnuplot scripts and the report's style and script into the program, as the arrays of
# embedded.h. CMake runs again when one of them changes.
file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/gnuplot/*.gp ${CMAKE_CURRENT_LIST_DIR}/page.css
     ${CMAKE_CURRENT_LIST_DIR}/page.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})

set(arrays "")
foreach(asset ${assets})
  get_filename_component(name ${asset} NAME)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${asset} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND arrays "const char embedded_${name}[] = \"${bytes}\";\n")
endforeach()
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded.c CONTENT "@arrays@" @ONLY)
target_sources(bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
