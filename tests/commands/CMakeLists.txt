file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.py)
# Exercises run under the sanitizers in any tree, so a sanitizer's tree would only repeat them.
if(HIGHWATER_SANITIZE)
    list(REMOVE_ITEM scripts check_test.py)
endif()
foreach(script IN LISTS scripts)
    string(REPLACE _test.py "" name ${script})
    add_test(NAME Commands.${name}
        COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/${script}" $<TARGET_FILE:highwater>)
endforeach()
