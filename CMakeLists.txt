cmake_minimum_required(VERSION 3.25)
project(highwater VERSION 0.1.0 LANGUAGES CXX)

option(HIGHWATER_VIEWER "Build the highwater program" ${PROJECT_IS_TOP_LEVEL})
option(HIGHWATER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/CompilerOptions.cmake)
include(cmake/Unity.cmake)

add_subdirectory(core)
if(HIGHWATER_VIEWER)
    add_subdirectory(visualizer)
    add_subdirectory(lessons)
endif()
if(HIGHWATER_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
