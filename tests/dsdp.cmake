# DSDP is a second opinion for one test; the product never links it.
find_library(DSDP_LIBRARY dsdp REQUIRED)
target_link_libraries(worst_case_dsdp_test PRIVATE ${DSDP_LIBRARY})
