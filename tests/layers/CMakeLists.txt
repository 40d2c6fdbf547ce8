# Each layer is linked whole, with nothing but what it stands on. layers.txt tells layers_test.py the
# same order, for what a linker cannot see.
file(GENERATE OUTPUT main.cpp CONTENT "int main() {}\n")
add_library(empty_main OBJECT "${CMAKE_CURRENT_BINARY_DIR}/main.cpp")

set(table "")
get_property(layers GLOBAL PROPERTY HIGHWATER_LAYERS)
foreach(layer IN LISTS layers)
    add_executable(${layer}_alone $<TARGET_OBJECTS:empty_main>)
    get_property(beneath TARGET ${layer} PROPERTY HIGHWATER_BENEATH)
    foreach(part IN LISTS layer beneath)
        get_property(libraries TARGET ${part} PROPERTY HIGHWATER_USES)
        target_sources(${layer}_alone PRIVATE $<TARGET_OBJECTS:${part}>)
        target_link_libraries(${layer}_alone PRIVATE ${libraries})
    endforeach()
    target_link_options(${layer}_alone PRIVATE -fuse-ld=gold -s)
    string(APPEND table "${layer}|${beneath}|$<TARGET_PROPERTY:${layer},HIGHWATER_FOLDERS>|$<TARGET_OBJECTS:${layer}>\n")
endforeach()
file(GENERATE OUTPUT layers.txt CONTENT "${table}")

if(HIGHWATER_VIEWER)
    add_test(NAME Layers
        COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py"
                "${CMAKE_CURRENT_BINARY_DIR}/layers.txt" "${CMAKE_CXX_COMPILER}")
endif()
