cmake_minimum_required(VERSION 3.25)
project(Flumen VERSION 0.5.0 LANGUAGES CXX)

option(FLUMEN_TESTS "Build the tests" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "" FORCE)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

include(cmake/Layers.cmake)

add_subdirectory(core)
add_subdirectory(app)
if(FLUMEN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
