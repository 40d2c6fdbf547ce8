# Compiles files into a target, where visualizer/embedded/files.hpp finds them by name. The
# arguments after the target are files; one inside the project is named by its path from the root,
# any other by its file name.
function(highwater_embed target)
    set(assembly "")
    set(declarations "")
    set(rows "")
    foreach(file IN LISTS ARGN)
        cmake_path(IS_PREFIX PROJECT_SOURCE_DIR "${file}" is_ours)
        if(is_ours)
            cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE name)
        else()
            cmake_path(GET file FILENAME name)
        endif()
        string(MD5 hash "${name}")
        set(symbol "embedded_${hash}")
        string(APPEND assembly "${symbol}: .incbin \"${file}\"\n${symbol}_end:\n")
        string(APPEND declarations "extern const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND rows "        BuiltInFile{\"${name}\", {${symbol}, ${symbol}_end}},\n")
    endforeach()

    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp")
    configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded_files.cpp.in" "${output}" @ONLY)
    # ccache does not see what .incbin reads. -Xpreprocessor keeps it from handing back old files.
    set_source_files_properties("${output}" PROPERTIES OBJECT_DEPENDS "${ARGN}"
        COMPILE_OPTIONS "-Xpreprocessor;-DHIGHWATER_EMBEDS")
    target_sources(${target} PRIVATE "${output}")
endfunction()
