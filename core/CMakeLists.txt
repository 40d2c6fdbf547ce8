find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_path(HIGHWATER_ASIO_INCLUDE_DIR asio/io_context.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS highwater/*.cpp)
set(write_path ${sources})
set(write_path_pattern "/highwater/(pool|buffer|loop|channel)/[^/]*$")
list(FILTER write_path INCLUDE REGEX "${write_path_pattern}")
list(FILTER sources EXCLUDE REGEX "${write_path_pattern}")

# A write passes through many small functions in many small files. As one unit, and with room to
# inline, they compile as if they were a few large ones, in any optimised build.
add_library(highwater_write_path OBJECT ${write_path})
target_include_directories(highwater_write_path PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
highwater_compile_as_one(highwater_write_path ${write_path})
target_compile_options(highwater_write_path PRIVATE
    "$<$<CONFIG:Release,RelWithDebInfo>:-O3>"
    "$<$<CXX_COMPILER_ID:GNU>:--param=max-inline-insns-auto=400;--param=max-inline-insns-single=400>"
    "$<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300;--param=large-stack-frame=2000>")

add_library(highwater_core STATIC ${sources} $<TARGET_OBJECTS:highwater_write_path>)
add_library(highwater::core ALIAS highwater_core)
target_include_directories(highwater_core PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
target_include_directories(highwater_core SYSTEM PRIVATE "${HIGHWATER_ASIO_INCLUDE_DIR}")
target_compile_features(highwater_core PUBLIC cxx_std_20)
target_link_libraries(highwater_core
    PUBLIC Threads::Threads
    PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> simdjson::simdjson ZLIB::ZLIB)
set_target_properties(highwater_core PROPERTIES EXPORT_NAME core)
if(NOT HIGHWATER_TRACING)
    target_compile_definitions(highwater_core PUBLIC HIGHWATER_NO_TRACING)
    target_compile_definitions(highwater_write_path PRIVATE HIGHWATER_NO_TRACING)
endif()

# The files of trace/ stay apart, so that a program which reads no trace links no JSON parser.
list(FILTER sources EXCLUDE REGEX "/highwater/trace/[^/]*$")
highwater_compile_by_folder(highwater_core ${sources})
