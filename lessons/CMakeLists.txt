find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/visualizer/course/*.cpp")
add_library(highwater_course STATIC ${sources})
target_link_libraries(highwater_course
    PUBLIC highwater_text
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::md4c)
# It mostly waits for a compiler, so optimising it would only lengthen the first build.
target_compile_options(highwater_course PRIVATE -O0)
