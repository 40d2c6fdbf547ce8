# A source file in a lesson's folder is a program, and defines the function of its own name.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" [0-9]*/*.cpp)
highwater_layer(highwater_programs STATIC FOLDERS programs SOURCES ${programs} harness/cues.cpp
    ON highwater_sim highwater_handler OPTIMISE 0)
target_include_directories(highwater_programs PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# Each lesson's first program is compiled in one unit with the other lessons' first, and so on. Two
# of one lesson cannot share: they may include its starter and its solution, which use the same names.
set(program_list "")
foreach(program IN LISTS programs)
    cmake_path(GET program STEM name)
    cmake_path(GET program PARENT_PATH lesson)
    string(APPEND program_list "HIGHWATER_PROGRAM(${name})\n")
    math(EXPR place_in_${lesson} "0${place_in_${lesson}} + 1")
    highwater_compile_together(programs_${place_in_${lesson}} ${program})
endforeach()
highwater_compile_together(programs_1 programs/programs.cpp harness/cues.cpp)
file(GENERATE OUTPUT program_list.inc CONTENT "${program_list}")

include("${PROJECT_SOURCE_DIR}/cmake/ExerciseKit.cmake")
