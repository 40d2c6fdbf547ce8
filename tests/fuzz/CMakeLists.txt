# A project of its own, which ./run builds with clang: it compiles only what the targets reach.
cmake_minimum_required(VERSION 3.25)
project(highwater_fuzz LANGUAGES CXX)
cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../../")

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c md4c-html)
include("${root}cmake/Unity.cmake")

set(CMAKE_CXX_STANDARD 20)
set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
# Optimising code with this much instrumentation takes far longer than the short run.
add_compile_options(-O0 -gline-tables-only -D_GLIBCXX_ASSERTIONS -Wno-deprecated-declarations
    ${sanitize})
# A position-independent program can land in AddressSanitizer's way on recent kernels.
add_link_options(${sanitize} -no-pie -fuse-ld=lld)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}core/highwater/*.cpp")
list(FILTER sources EXCLUDE REGEX "/core/highwater/(net|live)/[^/]*$")
file(GLOB wording CONFIGURE_DEPENDS "${root}visualizer/base/*.cpp" "${root}visualizer/text/*.cpp"
    "${root}visualizer/diagnosis/*.cpp" "${root}visualizer/dump/*.cpp")
list(APPEND sources ${wording})
# The rest of these two folders needs the lessons' programs.
foreach(name IN ITEMS
        course/chapter course/event_pattern course/folds course/markdown course/moment course/progress_file
        printing/page_printer printing/terminal_lines)
    list(APPEND sources "${root}visualizer/${name}.cpp")
endforeach()
add_library(fuzzed STATIC ${sources})
target_include_directories(fuzzed PUBLIC "${root}" "${root}core" "${root}tests")
target_link_libraries(fuzzed PUBLIC
    fmt::fmt nlohmann_json::nlohmann_json PkgConfig::md4c simdjson::simdjson unistring ZLIB::ZLIB)
highwater_compile_by_folder(fuzzed ${sources})
foreach(layer "pool|buffer|loop|channel" "sim|scenario|races")
    set(together ${sources})
    list(FILTER together INCLUDE REGEX "/core/highwater/(${layer})/[^/]*$")
    string(MAKE_C_IDENTIFIER ${layer} unit)
    highwater_compile_together(${unit} ${together})
endforeach()
target_precompile_headers(fuzzed PRIVATE ${HIGHWATER_COMMON_HEADERS})

foreach(target dump lesson replay scenario trace)
    add_executable(${target}_fuzzer ${target}_fuzzer.cpp)
    target_link_libraries(${target}_fuzzer PRIVATE fuzzed)
    target_precompile_headers(${target}_fuzzer REUSE_FROM fuzzed)
endforeach()
