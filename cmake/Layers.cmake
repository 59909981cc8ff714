# flumen_layer(NAME [USES ...] [PRIVATELY ...]) makes the folder NAME a library, flumen_NAME.
# Its headers are reached through a link that only its users have on their path, so an include that points the wrong
# way does not compile.
function(flumen_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PRIVATELY")
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp" "${name}/*.hpp")
  add_library(flumen_${name} STATIC ${sources})
  set_target_properties(flumen_${name} PROPERTIES LINKER_LANGUAGE CXX)
  flumen_expose(flumen_${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  target_link_libraries(flumen_${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATELY})
endfunction()

function(flumen_expose target folder)
  get_filename_component(name "${folder}" NAME)
  set(root "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${folder}" "${root}/${name}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "${root}")
endfunction()

# flumen_embed(TARGET FUNCTION FOLDER) defines `const EmbeddedFiles& flumen::FUNCTION()`, the text files under FOLDER.
function(flumen_embed target function folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
  add_custom_command(
    OUTPUT "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DFUNCTION=${function}" "-DOUTPUT=${source}" -P "${script}"
    DEPENDS ${files} "${script}"
    VERBATIM)
  target_sources(${target} PRIVATE "${source}")
endfunction()
