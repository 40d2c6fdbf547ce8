# Somebody else's project, which builds the library's example.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(highwater GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(highwater)
else()
    find_package(highwater 0.1 REQUIRED)
endif()

add_executable(producer producer.cpp)
target_link_libraries(producer PRIVATE highwater::core)
