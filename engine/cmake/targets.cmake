# How raypick's own targets are compiled. Everything set here is private to the target.

# raypick_target(NAME LIBRARY|PROGRAM FOLDER...) makes a target of the .cpp files in the folders.
function(raypick_target name kind)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  if(NOT sources) # SCAFFOLDING
    file(CONFIGURE OUTPUT ${name}_empty.cpp CONTENT "\n")
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/${name}_empty.cpp)
    if(kind STREQUAL "PROGRAM")
      file(CONFIGURE OUTPUT ${name}_main.cpp CONTENT "int main() {}\n")
      set(sources ${CMAKE_CURRENT_BINARY_DIR}/${name}_main.cpp)
    endif()
  endif()
  if(kind STREQUAL "LIBRARY")
    add_library(${name} STATIC ${sources})
    # Callers may link it into a plug-in; the flag keeps that from costing any inlining.
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  else()
    add_executable(${name} ${sources})
  endif()
  raypick_compile_settings(${name})
endfunction()

function(raypick_compile_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF COMPILE_WARNING_AS_ERROR ${RAYPICK_WERROR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8 /bigobj)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  endif()
endfunction()

# Makes a library's arithmetic independent of the project around it, whose flags come earlier on the
# command line. GLM is inlined because the linker would otherwise be free to pick the caller's copy of
# a GLM function, compiled under other flags and macros.
function(raypick_exact_arithmetic target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -fno-math-errno -ffp-contract=off)
  endif()
  set(glm_settings
    ALIGNED_GENTYPES DEFAULT_ALIGNED_GENTYPES INTRINSICS SSE2 SSE3 SSSE3 SSE41 SSE42 AVX AVX2 NEON
    CTOR_INIT EXPLICIT_CTOR SIZE_T_LENGTH SWIZZLE XYZW_ONLY SINGLE_ONLY UNRESTRICTED_GENTYPE
    LEFT_HANDED DEPTH_ZERO_TO_ONE QUAT_DATA_WXYZ QUAT_DATA_XYZW CXX98 CXX03 CXX11 CXX14
    PRECISION_LOWP_FLOAT PRECISION_MEDIUMP_FLOAT PRECISION_LOWP_DOUBLE PRECISION_MEDIUMP_DOUBLE)
  list(TRANSFORM glm_settings PREPEND -UGLM_FORCE_)
  target_compile_options(${target} PRIVATE ${glm_settings})
  target_compile_definitions(${target} PRIVATE GLM_FORCE_INLINE)
endfunction()

# Tells a test or benchmark where the real models and the sources are.
function(raypick_data_paths target)
  target_compile_definitions(${target} PRIVATE
    RAYPICK_BUNNY="${RAYPICK_BUNNY}"
    RAYPICK_ENGINE_MODEL="${RAYPICK_ASSIMP_MODELS}/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb"
    RAYPICK_ASSIMP_MODELS="${RAYPICK_ASSIMP_MODELS}"
    RAYPICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    RAYPICK_WITH_ASSIMP=$<BOOL:${RAYPICK_ASSIMP}>)
endfunction()

# raypick_tests(NAME FOLDER...) makes a GoogleTest program.
function(raypick_tests name)
  raypick_target(${name} PROGRAM ${ARGN})
  raypick_data_paths(${name})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine/tests)
  target_link_libraries(${name} PRIVATE ${RAYPICK_GMOCK} ${RAYPICK_RAPIDCHECK} Threads::Threads)
  add_test(NAME ${name} COMMAND ${name})
endfunction()
