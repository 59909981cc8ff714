find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

flumen_layer(cli USES flumen_runner nlohmann_json::nlohmann_json PRIVATELY CLI11::CLI11)
flumen_layer(bench USES flumen_cli flumen_serial)
set_source_files_properties(cli/invocation.cpp PROPERTIES COMPILE_DEFINITIONS FLUMEN_VERSION="${PROJECT_VERSION}")

add_executable(flumen main.cpp)
target_link_libraries(flumen PRIVATE flumen_bench)
set_target_properties(flumen PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
