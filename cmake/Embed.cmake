# Writes the text files under FOLDER into OUTPUT as C++ strings. See flumen_embed in Layers.cmake.
file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(code "#include \"base/embedded.hpp\"\nnamespace flumen {\nconst EmbeddedFiles& ${FUNCTION}() {\n")
string(APPEND code "static const EmbeddedFiles files{\n")
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" text)
  string(APPEND code "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}};\nreturn files;\n}\n}\n")
