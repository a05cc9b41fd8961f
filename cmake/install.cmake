# What `cmake --install` and `cpack` deliver. Nothing in it names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ratebench)
set(data_folder ${CMAKE_INSTALL_DATADIR}/ratebench)

file(RELATIVE_PATH library_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
# What is installed is linked with its final search path. To make room for another, CMake would pad the first with
# empty entries, which tell the loader to take libraries from the current folder.
add_executable(installed_program $<TARGET_OBJECTS:entry>)
target_link_libraries(installed_program PRIVATE bench)
set_target_properties(installed_program PROPERTIES OUTPUT_NAME ratebench EXPORT_NAME program
                      RUNTIME_OUTPUT_DIRECTORY for-install INSTALL_RPATH "$ORIGIN/${library_from_program}")
set_target_properties(installed_program ratebench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
                      BUILD_WITH_INSTALL_RPATH ON)
# The headers' inline functions take vectors by value, which compilers warn of; none crosses a library's edge.
set_property(TARGET ratebench APPEND PROPERTY INTERFACE_COMPILE_OPTIONS -Wno-psabi)
install(TARGETS installed_program ratebench EXPORT ratebench)
install(DIRECTORY lib/include/ratebench TYPE INCLUDE)
install(PROGRAMS scripts/slurm TYPE BIN RENAME ratebench-slurm)
install(DIRECTORY scripts/gnuplot configs examples DESTINATION ${data_folder} PATTERN build EXCLUDE
        PATTERN results EXCLUDE)
install(FILES scripts/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME ratebench)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)

install(CODE "set(program \"$<TARGET_FILE:program>\")
              set(version ${PROJECT_VERSION})
              set(page \"${PROJECT_BINARY_DIR}/ratebench.1\")
              include(\"${CMAKE_CURRENT_LIST_DIR}/man.cmake\")")
install(FILES ${PROJECT_BINARY_DIR}/ratebench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

install(EXPORT ratebench DESTINATION ${package_folder} NAMESPACE ratebench:: FILE ratebench-targets.cmake)
write_basic_package_version_file(ratebench-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/ratebench-config.cmake ${PROJECT_BINARY_DIR}/ratebench-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ratebench.pc.in ratebench.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ratebench.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ratebench developers")
set(CPACK_PACKAGE_DESCRIPTION "Sweeps optimisation methods over problems, checks their convergence bounds,
computes their exact worst cases and draws the figures. Includes the C library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# The serial build of OpenBLAS is not safe for several threads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot, libopenblas0-pthread")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libgsl-dev, pkg-config")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, slurm-client")
include(CPack)
