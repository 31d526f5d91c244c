# Configured twice by the Makefile: natively for the tests, and with Emscripten for the product.
cmake_minimum_required(VERSION 4.4)
project(saddle LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(TOOLCHAIN "${PROJECT_SOURCE_DIR}/.toolchain" CACHE PATH "What tools/set-up.sh installs")

option(FUZZ "Build the fuzzer in place of the tests" OFF)
option(ALONE "Build nothing, but check that each source compiles by itself" OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "The tests need GCC 16 or later, and found ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

# No fused multiply-adds: every platform must round alike.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-sign-compare
                    -Wno-c++26-extensions -ffp-contract=off "--embed-dir=${PROJECT_SOURCE_DIR}")
# Clang knows #embed only from C. GCC takes joined sources for headers, whose types must have linkage.
add_compile_options($<IF:$<CXX_COMPILER_ID:Clang>,-Wno-c23-extensions,-Wno-subobject-linkage>)
include_directories(SYSTEM "${TOOLCHAIN}/headers")
# std::format brings 100 kB of tables that do not compress, and {fmt} does not.
add_compile_definitions(FMT_HEADER_ONLY FMT_USE_LOCALE=0)

if(EMSCRIPTEN)
  add_compile_options(-Oz -DNDEBUG -msimd128 -msse4.2 -fwasm-exceptions)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-O0 -g1 ${sanitizers})
  add_link_options(-fuse-ld=lld ${sanitizers})
  if(FUZZ)
    add_compile_options(-O1 -fsanitize=fuzzer-no-link)
  endif()
endif()

if(ALONE)
  add_compile_options(-fsyntax-only -Qunused-arguments)
endif()

include(FetchContent)
include(tools/layers.cmake)

# Takes a library's source from the toolchain, or else from upstream, and keeps its licence for the page.
macro(fetch_source name repository tag licence)
  string(TOUPPER ${name} upper_name)
  if(EXISTS "${TOOLCHAIN}/${name}")
    set(FETCHCONTENT_SOURCE_DIR_${upper_name} "${TOOLCHAIN}/${name}")
  endif()
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag})
  FetchContent_MakeAvailable(${name})
  file(COPY_FILE "${${name}_SOURCE_DIR}/${licence}" "${PROJECT_BINARY_DIR}/${name}-licence.txt")
endmacro()

fetch_source(stb https://github.com/nothings/stb.git 5c20573 LICENSE)
add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE "${stb_SOURCE_DIR}")

# Each layer can include only those that it USES, and what they use.
# The inner loops are built for speed (FAST), most other numerics for a balance (MIDDLING), and the
# rest for size.
add_layer(engine/base)
add_layer(engine/math USES base FAST .)
add_layer(engine/compiler USES math MIDDLING "kernel|routine|scheduler|trace")
add_layer(engine/formula USES compiler FAST "tape" MIDDLING "formula.cpp|pauli|exact")
add_layer(engine/model USES compiler FAST "payoffs|^strategic")
add_layer(engine/rules USES model formula FAST "fast_rules|tangent|^flow|_flow|noise|protocols|lanes|rounds|process|_rate|moran")
add_layer(engine/families USES rules
  FAST "dynamics|linearisation|observer|observables|smooth_game|fleet|pursuit|gan/gan.cpp|network"
  MIDDLING "analysis/|entropy|coverage|fixed_points|zeros")
add_layer(engine/scenario USES families)
add_layer(engine/formats USES scenario)
add_layer(engine/simulation USES scenario FAST "simulation.cpp|series")
add_layer(engine/studies USES simulation FAST "convergence.cpp|ensemble"
  MIDDLING "basins|cloud|convergence|particles|paths|region|returns|run|streamlines|sweep_variants")
add_layer(web/plot USES math stb MIDDLING "chart|drawing|graph|legend|numbers|plot|png|thinning|tracer|typeface|theme|printer")
add_layer(web/figures USES plot studies MIDDLING "bloch|gan_pictures|plane|/portrait|spread|sweep_map|trail")
add_layer(web/session USES figures)

if(EMSCRIPTEN)
  fetch_source(imgui https://github.com/ocornut/imgui.git v1.90.1 LICENSE.txt)

  set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
  list(TRANSFORM imgui_sources PREPEND "${imgui_SOURCE_DIR}/")
  add_library(imgui OBJECT ${imgui_sources})
  target_include_directories(imgui SYSTEM PUBLIC "${imgui_SOURCE_DIR}")
  target_compile_definitions(imgui PUBLIC IMGUI_USER_CONFIG="${PROJECT_SOURCE_DIR}/web/widgets/imgui_config.h")
  target_compile_options(imgui PRIVATE -w)

  add_layer(web/render USES plot FAST mesh)
  add_layer(web/widgets USES render session imgui)
  add_layer(web/panels USES widgets formats)
  add_layer(web/api USES panels)

  if(ALONE)
    return()
  endif()
  add_executable(saddle)
  set_target_properties(saddle PROPERTIES SUFFIX ".mjs")
  link_layers(saddle)
  target_link_libraries(saddle PRIVATE imgui embind)
  # Merging every function that has one caller into it makes the page 2% larger.
  target_link_options(saddle PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
  target_link_options(saddle PRIVATE -Os -msimd128 -fwasm-exceptions -Wno-version-check --emit-tsd=saddle.d.mts
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sFILESYSTEM=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=2MB)
elseif(FUZZ)
  add_executable(fuzz tests/fuzz/main.cpp)
  link_layers(fuzz)
  target_include_directories(fuzz PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
  find_package(GTest REQUIRED CONFIG PATHS "${TOOLCHAIN}/env" NO_DEFAULT_PATH)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS tests/*_test.cpp)
  add_executable(unit_tests ${tests})
  join_sources(unit_tests "^tests/(engine/families|[a-z]+)")
  target_include_directories(unit_tests PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(unit_tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  link_layers(unit_tests)
  target_link_libraries(unit_tests PRIVATE GTest::gtest_main)
  enable_testing()
  include(GoogleTest)
  gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)
endif()
