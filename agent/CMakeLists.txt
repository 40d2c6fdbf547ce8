# Not part of any other target, so that nothing else needs Java.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java)
set(jar "${PROJECT_BINARY_DIR}/kit/highwater-agent.jar")
add_custom_command(OUTPUT "${jar}"
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/build" "${jar}"
    DEPENDS ${sources} build manifest.txt
    COMMENT "Building the agent's jar" VERBATIM)
add_custom_target(agent_jar DEPENDS "${jar}")
