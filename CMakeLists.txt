cmake_minimum_required(VERSION 3.20)
project(agent-qa VERSION 1.0.0 LANGUAGES C)

option(SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FUZZ "Build tests/fuzz with libFuzzer; needs clang, and SANITIZE" OFF)
option(WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# From the folder above the binary's, here and when installed.
set(BUNDLED_PLUGINS lib/agent-qa/plugins)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wno-missing-field-initializers $<$<BOOL:${WERROR}>:-Werror>)
if(SANITIZE)
  # Reports need only line numbers. A movable program would relocate each check of UBSan at start.
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-no-pie -fsanitize=address,undefined)
endif()
if(FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)
include(common/library.cmake)

# Each may link only to those before it; coordinator and agent not to each other.
add_subdirectory(common)
add_subdirectory(proto)
add_subdirectory(coordinator)
add_subdirectory(agent)
add_subdirectory(cli)
# Programs of their own, which link only to common.
add_subdirectory(plugins)

add_subdirectory(deploy)

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
