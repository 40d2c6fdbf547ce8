# What `highwater check` links a learner's file with. None of it is built by default: a check builds
# its own lesson's target, exercise_NN-name, and exercise_kit is all of them. `./run` builds what
# they share, exercise_common, along with the program, which shortens the first check.
#
#   libexercise_port.a               the port and the harness, without any file that some exercise
#                                    replaces
#   libexercise_NN-name_tests.a      a lesson's tests, and the replaceable files other than its own
#   libexercise_NN-name_solution.a   linked in the answer's place, to give the reference's trace
#   prelude.hpp.gch                  the headers that answers use, compiled in advance
find_package(GTest REQUIRED)

set(kit "${PROJECT_BINARY_DIR}/kit")
set(sanitize -fsanitize=address,undefined)
set(shared_flags -O0 -g1 -pipe -D_GLIBCXX_ASSERTIONS ${highwater_fold_moves})
# The kit only has to notice a bad pointer that an answer gives it. To look for undefined behaviour
# in its own code as well would nearly double the wait for the first check.
set(kit_flags ${shared_flags} -fsanitize=address)
# Less code for GCC to make, in what the first check waits for.
set(quick_flags --param=asan-globals=0 --param=asan-instrumentation-with-call-threshold=0)
# With the pattern, a variable that is given no value is never 0 by luck.
set(answer_flags -std=c++20 ${shared_flags} ${sanitize} -fno-sanitize-recover=all
    -ftrivial-auto-var-init=pattern -Wall -Wno-unused -Werror=return-type)
# A position-independent program can land in AddressSanitizer's way on recent kernels.
set(kit_link_flags ${sanitize} -no-pie -pthread -fuse-ld=gold -Wl,--build-id=none)
set(kit_libraries GTest::gtest fmt::fmt ZLIB::ZLIB)

function(kit_library name type)
    add_library(${name} ${type} EXCLUDE_FROM_ALL ${ARGN})
    target_compile_options(${name} PRIVATE ${kit_flags})
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/core" "${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE ${kit_libraries})
    set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${kit}")
    if(type STREQUAL "STATIC")
        set_property(GLOBAL APPEND PROPERTY HIGHWATER_KIT_FILES "$<TARGET_FILE:${name}>")
    endif()
endfunction()

add_custom_command(
    OUTPUT "${kit}/prelude.hpp.gch"
    COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/harness/prelude.hpp" "${kit}"
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} "${CMAKE_CXX_COMPILER}" "-I${PROJECT_SOURCE_DIR}/core" ${answer_flags}
            -MD -MQ "${kit}/prelude.hpp.gch" -MF "${kit}/prelude.d"
            -x c++-header "${CMAKE_CURRENT_SOURCE_DIR}/harness/prelude.hpp"
            -o "${kit}/prelude.hpp.gch"
    DEPFILE "${kit}/prelude.d"
    COMMENT "Building the precompiled header for exercises"
    VERBATIM)
add_custom_target(exercise_prelude DEPENDS "${kit}/prelude.hpp.gch")
add_custom_target(exercise_kit)

# The first check waits for these, so they too start from the precompiled header. The linters cannot
# read that, and know the same files from other targets.
function(quick_kit_library name type)
    kit_library(${name} ${type} ${ARGN})
    add_dependencies(${name} exercise_prelude)
    # -Wpedantic undefines a macro, which would make the header unfit. And the header brings the
    # pattern with it, whose temporaries GCC 12 takes for uninitialised.
    set(flags -include "${kit}/prelude.hpp" -fpch-deps -Winvalid-pch -Wno-pedantic -Wno-uninitialized)
    target_compile_options(${name} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:${quick_flags};${flags}>")
    set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Never built. They put the exercises in compile_commands.json, for editors and the linters.
file(GLOB solutions_and_tests CONFIGURE_DEPENDS */exercise/solution.cpp */exercise/exercise_test.cpp)
kit_library(exercise_sources OBJECT ${solutions_and_tests})
file(GLOB starters CONFIGURE_DEPENDS */exercise/starter.cpp)
kit_library(exercise_starters OBJECT ${starters})
target_compile_options(exercise_starters PRIVATE -Wno-unused -Wno-unused-parameter)

file(GLOB lessons CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */exercise/exercise_test.cpp)
list(TRANSFORM lessons REPLACE "/.*" "")
set(replaceable_files "")
set(replaceable_objects "")
foreach(lesson IN LISTS lessons)
    set(manifest "${CMAKE_CURRENT_SOURCE_DIR}/${lesson}/exercise/exercise.json")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manifest}")
    file(READ "${manifest}" json)
    string(JSON replaces ERROR_VARIABLE is_use_exercise GET "${json}" replaces)
    if(is_use_exercise)
        quick_kit_library(solution_${lesson} OBJECT ${lesson}/exercise/solution.cpp)
    else()
        quick_kit_library(solution_${lesson} OBJECT "${PROJECT_SOURCE_DIR}/${replaces}")
        list(APPEND replaceable_files "${PROJECT_SOURCE_DIR}/${replaces}")
        list(APPEND replaceable_objects "$<TARGET_OBJECTS:solution_${lesson}>")
    endif()
endforeach()

# Only what follows a learner's pointers is compiled again for the sanitizers. The objects of the
# rest are the library's own.
file(GLOB_RECURSE port CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/core/highwater/*.cpp")
list(FILTER port INCLUDE REGEX "/core/highwater/(pool|buffer|loop|channel)/[^/]*$")
set(as_built trace trace_files handler sim)
list(TRANSFORM as_built REPLACE ".+" "$<TARGET_OBJECTS:highwater_\\0>")
list(REMOVE_ITEM port ${replaceable_files})
file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
quick_kit_library(exercise_port STATIC ${port} ${harness} ${as_built})
# One unit, so that shared templates are compiled once.
set_target_properties(exercise_port PROPERTIES UNITY_BUILD ${HIGHWATER_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(exercise_port PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
add_custom_target(exercise_common)
add_dependencies(exercise_common exercise_port)
# Never built: it is the linters' view of the harness, less what the lessons' programs compile.
list(FILTER harness EXCLUDE REGEX "/cues.cpp$")
kit_library(exercise_harness OBJECT ${harness})
highwater_compile_by_folder(exercise_harness ${harness})

foreach(lesson IN LISTS lessons)
    set(other_objects ${replaceable_objects})
    list(REMOVE_ITEM other_objects "$<TARGET_OBJECTS:solution_${lesson}>")
    quick_kit_library(exercise_${lesson}_tests STATIC
        ${lesson}/exercise/exercise_test.cpp ${other_objects})
    kit_library(exercise_${lesson}_solution STATIC "$<TARGET_OBJECTS:solution_${lesson}>")

    add_custom_target(exercise_${lesson})
    add_dependencies(exercise_${lesson}
        exercise_${lesson}_tests exercise_${lesson}_solution exercise_common)
    add_dependencies(exercise_kit exercise_${lesson})
endforeach()

# For the exercises in Java. Each check compiles its lesson's tests along with the answer.
set(HIGHWATER_JDK /usr/lib/jvm/default-java CACHE PATH "The JDK 17 that checks the exercises in Java")
file(GLOB_RECURSE java_harness CONFIGURE_DEPENDS harness/java/*.java)
add_custom_command(OUTPUT "${kit}/highwater-harness.jar"
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/harness/java/build" "${HIGHWATER_JDK}" "${kit}"
    DEPENDS ${java_harness} harness/java/build
    COMMENT "Building the harness for exercises in Java" VERBATIM)
add_custom_target(java_kit DEPENDS "${kit}/highwater-harness.jar")
add_dependencies(java_kit agent_jar)

function(json_list result)
    list(JOIN ARGN "\", \"" joined)
    set(${result} "[\"${joined}\"]" PARENT_SCOPE)
endfunction()

list(TRANSFORM kit_libraries REPLACE ".+" "$<TARGET_LINKER_FILE:\\0>" OUTPUT_VARIABLE library_files)
json_list(link_json ${kit_link_flags} ${library_files})
json_list(compile_json ${answer_flags})
# The lock keeps two checks from running the build tool at once.
json_list(build_json flock "${PROJECT_BINARY_DIR}"
    "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target)

function(write_course_json file root kit build_json)
    file(GENERATE OUTPUT "${file}" CONTENT "{
  \"root\": \"${root}\",
  \"kit\": \"${kit}\",
  \"build_kit\": ${build_json},
  \"compiler\": \"${CMAKE_CXX_COMPILER}\",
  \"java\": \"${HIGHWATER_JDK}/bin/java\",
  \"compile_flags\": ${compile_json},
  \"link_flags\": ${link_json}
}
")
endfunction()
write_course_json("${PROJECT_BINARY_DIR}/course.json" "${PROJECT_SOURCE_DIR}" kit "${build_json}")
write_course_json("${PROJECT_BINARY_DIR}/installed/course.json" . ../../lib/highwater "[]")
