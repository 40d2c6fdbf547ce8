option(HIGHWATER_UNITY "Compile each folder's sources as one unit" ON)

set(HIGHWATER_COMMON_HEADERS
    <algorithm> <array> <atomic> <chrono> <cmath> <deque> <filesystem> <functional> <iterator> <map>
    <memory> <mutex> <optional> <ostream> <set> <span> <string> <thread> <variant> <vector>)

# A compiler cache cannot reuse a precompiled header that records its files' dates.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# Most of the time that a small file takes to compile or to lint goes to the standard headers, so a
# folder reads them once. The arguments after the target are those of its sources that may share.
function(highwater_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${HIGHWATER_UNITY} UNITY_BUILD_MODE GROUP)
    # It takes an included source for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        highwater_compile_together(${folder} "${source}")
    endforeach()
endfunction()

# The same, with one unit for several folders.
function(highwater_compile_as_one target)
    highwater_compile_by_folder(${target})
    highwater_compile_together(${target} ${ARGN})
endfunction()

# Puts sources into the unit of that name, in a target that one of the above has prepared.
function(highwater_compile_together unit)
    set_property(SOURCE ${ARGN} PROPERTY UNITY_GROUP ${unit})
endfunction()

# For code that is not worth the time that full optimisation would add to the program's first build:
# `level` is 0 or 1. The targets of one level also share their standard headers, compiled once. The
# library alone is optimised as its user asks.
function(highwater_optimise target level)
    if(NOT HIGHWATER_VIEWER)
        return()
    endif()
    set(option "$<$<CONFIG:Release,RelWithDebInfo>:-O${level}>")
    target_compile_options(${target} PRIVATE ${option})
    if(NOT HIGHWATER_UNITY)
        return()
    endif()
    set(headers highwater_precompiled_${level})
    if(NOT TARGET ${headers})
        file(GENERATE OUTPUT ${headers}.cpp CONTENT "")
        add_library(${headers} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${headers}.cpp")
        target_compile_options(${headers} PRIVATE ${option})
        target_precompile_headers(${headers} PRIVATE ${HIGHWATER_COMMON_HEADERS})
    endif()
    target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()
