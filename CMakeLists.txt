# Configured twice by the Makefile: natively for the tests, and with Emscripten for the product.
cmake_minimum_required(VERSION 3.28)
project(saddle LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(TOOLCHAIN "${PROJECT_SOURCE_DIR}/.toolchain" CACHE PATH "What tools/set-up.sh installs")

option(FUZZ "Build the fuzzer in place of the tests" OFF)

# No fused multiply-adds: every platform must round alike.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-sign-compare
                    -Wno-c23-extensions -ffp-contract=off "--embed-dir=${PROJECT_SOURCE_DIR}")
include_directories("${PROJECT_SOURCE_DIR}")
include_directories(SYSTEM "${TOOLCHAIN}/headers")

if(EMSCRIPTEN)
  add_compile_options(-Oz -DNDEBUG -msimd128 -msse4.2 -fwasm-exceptions)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-O0 -gline-tables-only ${sanitizers})
  add_link_options(-fuse-ld=lld ${sanitizers})
  if(FUZZ)
    add_compile_options(-O1 -fsanitize=fuzzer-no-link)
  endif()
endif()

# Each folder is compiled as one unit, since most of the time goes on the same templates.
function(add_folders target)
  add_library(${target} OBJECT)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

add_folders(numerics engine/math engine/formula engine/games engine/rules engine/simulation)
add_folders(engine engine engine/scenario web/session)
add_folders(figures engine/analysis engine/jobs web/figures)

if(EMSCRIPTEN)
  include(FetchContent)
  if(EXISTS "${TOOLCHAIN}/imgui")
    set(FETCHCONTENT_SOURCE_DIR_IMGUI "${TOOLCHAIN}/imgui")
  endif()
  FetchContent_Declare(imgui GIT_REPOSITORY https://github.com/ocornut/imgui.git GIT_TAG v1.90.1 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(imgui)
  file(COPY_FILE "${imgui_SOURCE_DIR}/LICENSE.txt" "${PROJECT_BINARY_DIR}/imgui-licence.txt")

  set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
  list(TRANSFORM imgui_sources PREPEND "${imgui_SOURCE_DIR}/")
  add_library(imgui OBJECT ${imgui_sources})
  target_include_directories(imgui SYSTEM PUBLIC "${imgui_SOURCE_DIR}")
  target_compile_definitions(imgui PUBLIC IMGUI_USER_CONFIG="web/ui/imgui_config.h")
  target_compile_options(imgui PRIVATE -w)

  # The inner loops are built for speed, and the rest for size.
  # Eigen and the kernels bring their own vectors, and what the compiler adds only slows short loops.
  target_compile_options(numerics PRIVATE -O3 -fno-vectorize)
  target_compile_options(figures PRIVATE -Os)
  set_source_files_properties(web/render/mesh.cpp PROPERTIES COMPILE_OPTIONS -O3)
  add_folders(page web/api web/render web/ui)
  target_link_libraries(page PRIVATE imgui)

  add_executable(saddle)
  set_target_properties(saddle PROPERTIES SUFFIX ".mjs")
  target_link_libraries(saddle PRIVATE numerics engine figures page imgui embind)
  target_link_options(saddle PRIVATE -O3 -msimd128 -fwasm-exceptions -Wno-version-check --emit-tsd=saddle.d.mts
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sFILESYSTEM=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)
elseif(FUZZ)
  add_executable(fuzz tests/fuzz/main.cpp)
  target_link_libraries(fuzz PRIVATE numerics engine figures)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
  find_package(GTest REQUIRED CONFIG PATHS "${TOOLCHAIN}/env" NO_DEFAULT_PATH)
  add_folders(tests tests/engine tests/web)
  target_compile_definitions(tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_executable(unit_tests)
  target_link_libraries(unit_tests PRIVATE numerics engine figures tests GTest::gtest_main)
  enable_testing()
  include(GoogleTest)
  gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)
endif()
