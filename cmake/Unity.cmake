option(HIGHWATER_UNITY "Compile each folder's sources as one unit" ON)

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
    # Clang's analyser follows included sources only in a unit that has this word in its name.
    set_property(SOURCE ${ARGN} PROPERTY UNITY_GROUP "UnifiedSource_${unit}")
endfunction()
