pkg_check_modules(NUMERICS REQUIRED IMPORTED_TARGET openblas lapacke sleef muparser)
# GSL's own CBLAS is twenty times slower, so only libgsl is linked and OpenBLAS serves it.
find_library(GSL_LIBRARY gsl REQUIRED)

add_library(ratebench_internal INTERFACE)
target_include_directories(ratebench_internal INTERFACE . include)
target_link_libraries(ratebench_internal INTERFACE PkgConfig::NUMERICS ${GSL_LIBRARY} PkgConfig::GLIB
                      OpenMP::OpenMP_C m)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "kernels/variant\\.c$")
add_library(ratebench SHARED ${sources})
add_library(ratebench::ratebench ALIAS ratebench)
set_target_properties(ratebench PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(ratebench PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_options(ratebench PRIVATE -fno-semantic-interposition)
target_link_options(ratebench PRIVATE LINKER:-Bsymbolic-functions)
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT RATEBENCH_SANITIZE)
  # A cheap step would spend half its time on calls between the driver, the method and the oracles.
  file(GLOB stepping CONFIGURE_DEPENDS run/*.c methods/*.c problems/problem.c problems/model.c problems/diagonal.c)
  set_source_files_properties(${stepping} PROPERTIES COMPILE_OPTIONS -flto)
  target_link_options(ratebench PRIVATE -flto=auto)
endif()
target_link_libraries(ratebench PRIVATE $<BUILD_INTERFACE:ratebench_internal>)

function(add_kernels variant)
  add_library(kernels_${variant} OBJECT kernels/variant.c)
  set_target_properties(kernels_${variant} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(kernels_${variant} PRIVATE VARIANT=${variant})
  target_compile_options(kernels_${variant} PRIVATE -ffp-contract=fast ${ARGN})
  target_link_libraries(kernels_${variant} PRIVATE ratebench_internal)
  target_sources(ratebench PRIVATE $<TARGET_OBJECTS:kernels_${variant}>)
endfunction()

add_kernels(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(avx2 -mavx2 -mfma)
  add_kernels(avx512 -mavx512f -mavx512dq -mfma)
endif()
