option(HIGHWATER_WERROR "Treat warnings as errors" OFF)
set(HIGHWATER_SANITIZE "" CACHE STRING "Sanitizers for everything, as -fsanitize= takes them")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
    # A switch that misses an enumerator does not compile, even if it has a default.
    -Werror=switch -Werror=switch-enum
    # Designated initialisers leave fields out on purpose.
    -Wno-missing-field-initializers
    # Traces name source files from the project's root, wherever that is.
    "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")

# Left alone, GCC spends a tenth of its time on a large unit collecting its own garbage.
add_compile_options(-pipe $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)

# Unoptimised, it would also make a function of each std::move and std::forward.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    set(highwater_fold_moves -ffold-simple-inlines)
    add_compile_options(${highwater_fold_moves})
endif()

if(HIGHWATER_WERROR)
    add_compile_options(-Werror)
endif()

if(HIGHWATER_SANITIZE)
    add_compile_options(
        -fsanitize=${HIGHWATER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    # Relocating the sanitizers' tables would take a third of each short test's time.
    add_link_options(-fsanitize=${HIGHWATER_SANITIZE} -no-pie $<$<CXX_COMPILER_ID:GNU>:-fuse-ld=gold>)
endif()
# GCC warns that ThreadSanitizer ignores fences. Only Asio has any, and ignoring one hides no race.
if(HIGHWATER_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-tsan)
endif()
