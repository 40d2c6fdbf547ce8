file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(course_test_support STATIC ${sources})
target_compile_options(course_test_support PRIVATE -O0)
target_compile_definitions(course_test_support
    PRIVATE HIGHWATER_COURSE_JSON="${PROJECT_BINARY_DIR}/course.json")
target_include_directories(course_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(course_test_support PUBLIC highwater_visualizer fmt::fmt)
highwater_compile_by_folder(course_test_support ${sources})

set(viewer ../visualizer)
highwater_tests(course_tests
    FOLDERS . ${viewer}/course ${viewer}/feedback ${viewer}/printing ${viewer}/desktop
    LIBRARIES course_test_support)

# These run exercises under the sanitizers in any tree, so a sanitizer's tree would only repeat them.
if(NOT HIGHWATER_SANITIZE)
    highwater_tests(exercise_tests FOLDERS exercises LIBRARIES course_test_support)
    add_dependencies(exercise_tests exercise_kit)

    # These need a JDK, so they are for `.ci/run java`, and no part of `./run test`.
    file(GLOB sources CONFIGURE_DEPENDS java/*.cpp)
    add_executable(java_tests EXCLUDE_FROM_ALL ${sources})
    highwater_compile_as_one(java_tests ${sources})
    target_compile_options(java_tests PRIVATE -O0)
    target_link_libraries(java_tests PRIVATE course_test_support GTest::gmock_main)
    add_dependencies(java_tests java_kit)

    add_executable(try_answer try_answer/main.cpp)
    target_compile_options(try_answer PRIVATE -O0)
    target_link_libraries(try_answer PRIVATE course_test_support)
endif()

add_executable(render_pictures EXCLUDE_FROM_ALL pictures/main.cpp)
target_link_libraries(render_pictures PRIVATE course_test_support ZLIB::ZLIB)
