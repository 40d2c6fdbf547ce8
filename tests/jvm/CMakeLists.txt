# The tests here need Java, so .ci/run runs them, and ctest does not.
add_executable(fold_states EXCLUDE_FROM_ALL fold_states.cpp)
target_link_libraries(fold_states PRIVATE highwater::core fmt::fmt)
