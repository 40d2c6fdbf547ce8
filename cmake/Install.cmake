# What `cmake --install` and CPack put where:
#
#   bin/highwater, share/highwater/   the program; the lessons, and the port's source to check against
#   lib/highwater/                    the exercise kit, and the agent's jar
#   include/, lib/, lib/cmake/        highwater::core, for find_package
include(CMakePackageConfigHelpers)

install(TARGETS highwater_core EXPORT highwater_targets
    ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY core/highwater DESTINATION include FILES_MATCHING PATTERN "*.hpp" PATTERN "*.def")
install(EXPORT highwater_targets NAMESPACE highwater:: DESTINATION lib/cmake/highwater)
write_basic_package_version_file(highwater-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/highwater-config.cmake.in highwater-config.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/highwater-config.cmake"
    "${PROJECT_BINARY_DIR}/highwater-config-version.cmake"
    DESTINATION lib/cmake/highwater)
install(FILES LICENSE README.md DESTINATION share/doc/highwater)

if(NOT HIGHWATER_VIEWER)
    return()
endif()

# The first build leaves most of the kit out to save time, and an installed program cannot build it later.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${CMAKE_COMMAND}]]
    --build [[${PROJECT_BINARY_DIR}]] --parallel ${cores} --target exercise_kit java_kit)")

install(TARGETS highwater DESTINATION bin)
# The precompiled header stays behind: it is large, and fits only one build of the compiler.
get_property(kit_files GLOBAL PROPERTY HIGHWATER_KIT_FILES)
install(FILES ${kit_files} lessons/harness/prelude.hpp
    "${PROJECT_BINARY_DIR}/kit/highwater-agent.jar" "${PROJECT_BINARY_DIR}/kit/highwater-harness.jar"
    DESTINATION lib/highwater)
install(FILES "${PROJECT_BINARY_DIR}/installed/course.json" DESTINATION share/highwater)
install(DIRECTORY core docs lessons DESTINATION share/highwater
    PATTERN CMakeLists.txt EXCLUDE PATTERN render-pictures EXCLUDE PATTERN record EXCLUDE)
# The licences of what is built into the program, where Debian keeps them.
foreach(package fonts-inter fonts-jetbrains-mono libcli11-dev libimgui-dev nlohmann-json3-dev)
    install(FILES /usr/share/doc/${package}/copyright OPTIONAL
        DESTINATION share/doc/highwater/licences RENAME ${package})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The highwater project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What attaches to a JVM, what the checks compile and link with, and the drivers that OpenGL loads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "jattach, g++, libgtest-dev, libfmt-dev, libsimdjson-dev, zlib1g-dev, libegl-mesa0, libglx-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-droid-fallback)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, libnetty-java, libasm-java")
include(CPack)
