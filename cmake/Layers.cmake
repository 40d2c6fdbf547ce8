# A layer is a library that may use only the layers that it stands ON, and what those stand on.
#
#   highwater_layer(NAME TYPE FOLDERS folder... [SOURCES file...] [WITHOUT file...]
#                   [ON layer...] [USES library...] [OPTIMISE 0|1])
#
# Its folders are listed from the lowest up, and are compiled as one unit.
# Core's layers are of the type OBJECT, since highwater::core is one archive. The tests link each
# layer with nothing but what is beneath it, so a call in the wrong direction does not link.
function(highwater_layer name type)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "OPTIMISE" "FOLDERS;SOURCES;WITHOUT;ON;USES")
    list(TRANSFORM arg_FOLDERS PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
    set(sources "")
    foreach(folder IN LISTS arg_FOLDERS)
        file(GLOB found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.cpp")
        list(APPEND sources ${found})
    endforeach()
    list(REMOVE_ITEM sources ${arg_WITHOUT} "")

    add_library(${name} ${type} ${sources} ${arg_SOURCES})
    highwater_compile_as_one(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${arg_USES})
    target_link_libraries(${name} PUBLIC highwater_headers)
    if(DEFINED arg_OPTIMISE)
        highwater_optimise(${name} ${arg_OPTIMISE})
    else()
        set(arg_OPTIMISE fully)
    endif()
    set_property(GLOBAL APPEND PROPERTY HIGHWATER_OBJECTS_OPTIMISED_${arg_OPTIMISE} $<TARGET_OBJECTS:${name}>)

    set(beneath ${arg_ON})
    foreach(layer IN LISTS arg_ON)
        get_property(further TARGET ${layer} PROPERTY HIGHWATER_BENEATH)
        list(APPEND beneath ${further})
        if(type STREQUAL "STATIC")
            target_link_libraries(${name} PUBLIC
                "$<IF:$<STREQUAL:$<TARGET_PROPERTY:${layer},TYPE>,OBJECT_LIBRARY>,highwater::core,${layer}>")
        endif()
    endforeach()
    list(REMOVE_DUPLICATES beneath)
    set_target_properties(${name} PROPERTIES
        HIGHWATER_BENEATH "${beneath}" HIGHWATER_USES "${arg_USES}" HIGHWATER_FOLDERS "${arg_FOLDERS}")
    set_property(GLOBAL APPEND PROPERTY HIGHWATER_LAYERS ${name})
endfunction()
