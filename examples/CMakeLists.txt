# A project of its own, built against an installed ratebench:
#   cmake -S examples -B /tmp/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build /tmp/examples
cmake_minimum_required(VERSION 3.18)
project(ratebench_examples LANGUAGES C)

find_package(ratebench 1.0 REQUIRED)
find_package(GSL REQUIRED)

foreach(plugin averaged pseudo_huber booth)
  add_library(${plugin} MODULE ${plugin}.c)
  set_target_properties(${plugin} PROPERTIES PREFIX "")
  target_link_libraries(${plugin} PRIVATE ratebench::ratebench m)
endforeach()
target_link_libraries(booth PRIVATE GSL::gsl)

add_executable(worst_case worst_case.c averaged.c)
target_link_libraries(worst_case PRIVATE ratebench::ratebench)

enable_testing()
ratebench_add_test(NAME averaged CONFIG averaged.yaml PLUGIN averaged)
ratebench_add_test(NAME problems CONFIG problems.yaml PLUGIN pseudo_huber booth)
