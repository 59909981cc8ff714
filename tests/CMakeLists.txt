find_package(GTest REQUIRED)
find_package(OpenCL REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Core Gui Test)
find_package(rapidcheck REQUIRED)

add_library(flumen_fault_layer SHARED faults/fault_layer.cpp)
flumen_expose(flumen_fault_layer "${CMAKE_CURRENT_SOURCE_DIR}/faults")

flumen_layer(support USES flumen_validation flumen_serial flumen_fault_layer GTest::gmock rapidcheck)
target_compile_definitions(flumen_support PUBLIC
  FLUMEN_PROGRAM="$<TARGET_FILE:flumen>"
  FLUMEN_SOURCES="${PROJECT_SOURCE_DIR}"
  FLUMEN_FAULT_LAYER="$<TARGET_FILE:flumen_fault_layer>")

# flumen_tests(NAME FOLDERS ... [USES ...] [UNDER ...]) makes one test program of the files in some folders.
function(flumen_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "FOLDERS;USES;UNDER")
  list(TRANSFORM tests_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${tests_FOLDERS})
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE flumen_support ${tests_USES})
  add_test(NAME ${name} COMMAND ${tests_UNDER} $<TARGET_FILE:${name}_tests>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 2400)
endfunction()

flumen_tests(core FOLDERS lattice scene setup solver balance output tracing lesson runner validation)
flumen_tests(readers FOLDERS readers USES Qt6::Gui)
flumen_tests(physics FOLDERS physics)
flumen_tests(lessons FOLDERS lessons)
add_test(NAME validation COMMAND flumen validate --quick)
flumen_tests(cli FOLDERS cli USES Qt6::Gui flumen_cli)
add_dependencies(cli_tests flumen)

set(on_xvfb xvfb-run --auto-servernum "--server-args=-screen 0 1920x1200x24 -noreset" env QT_QPA_PLATFORM=xcb)
flumen_tests(window FOLDERS window USES Qt6::Test flumen_shell UNDER ${on_xvfb})
add_dependencies(window_tests flumen)
foreach(scale 1.25 1.5 2)
  add_test(NAME window_at_${scale}
    COMMAND ${on_xvfb} QT_SCALE_FACTOR=${scale} $<TARGET_FILE:window_tests> --gtest_filter=Window.*Brush*:Window.*Wall*)
endforeach()

# Oclgrind stands in for the driver. It finds races and stray accesses in kernels, and misuse of the API.
# Inlining a function with a restrict pointer emits an instruction which it cannot run.
add_test(NAME oclgrind COMMAND oclgrind --data-races --check-api --local-mem-size 65536 --build-options "-Drestrict="
  $<TARGET_FILE:oclgrind_tests>)
set_tests_properties(oclgrind PROPERTIES FAIL_REGULAR_EXPRESSION "Invalid |data race|divergence|Oclgrind - |OCLGRIND")
add_executable(oclgrind_tests oclgrind/kernels_test.cpp)
target_link_libraries(oclgrind_tests PRIVATE flumen_support)
