cmake_minimum_required(VERSION 3.18)
project(ratebench VERSION 1.1.0 LANGUAGES C
        DESCRIPTION "Convergence-rate experiments with checked bounds and exact worst cases")

option(RATEBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(RATEBENCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RATEBENCH_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wno-missing-field-initializers -Wno-psabi
                    -fno-math-errno)
if(RATEBENCH_WERROR)
  add_compile_options(-Werror)
endif()
if(RATEBENCH_SANITIZE)
  add_compile_options(-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)

add_subdirectory(lib)
add_subdirectory(bench)
include(cmake/install.cmake)
if(RATEBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
