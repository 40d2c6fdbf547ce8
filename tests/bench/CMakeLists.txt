add_executable(highwater_bench main.cpp peers.cpp port_writer.cpp)
target_include_directories(highwater_bench SYSTEM PRIVATE "${HIGHWATER_ASIO_INCLUDE_DIR}")
target_link_libraries(highwater_bench PRIVATE highwater::core)
# It counts allocations in an operator new of its own, which clang's would clash with.
if(HIGHWATER_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_link_options(highwater_bench PRIVATE -fno-sanitize-link-c++-runtime)
endif()

# It times nothing: every writer must deliver its bytes, and a warm write must not allocate.
add_test(NAME BenchmarkWritersDeliverAndWarmWritesDoNotAllocate
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/bench" $<TARGET_FILE:highwater_bench>
            --self-test)
