# How raypick's own targets are compiled. Everything set here is private to the target.

# raypick_target(NAME LIBRARY|PROGRAM FOLDER...) makes a target of the .cpp files in and below the folders.
function(raypick_target name kind)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  if(kind STREQUAL "LIBRARY")
    add_library(${name} STATIC ${sources})
    # Callers may link it into a plug-in; the flag keeps that from costing any inlining.
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    raypick_compile_settings(${name})
  else()
    raypick_program(${name} ${sources})
  endif()

  # A unity build compiles the target as one file, since most of a build's time goes into the headers and templates
  # that its files share. A Highway kernel stays apart: it includes itself.
  set_target_properties(${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  # On so large a file, GCC would spend a twentieth of its time collecting garbage in a heap of 128 MB.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} is_kernel REGEX "hwy/foreach_target")
    if(is_kernel)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()

# raypick_optimize(LEVEL TARGET...) lowers a release build's -O3, for code on which that only costs build time.
function(raypick_optimize level)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:${level}>)
  endforeach()
endfunction()

# raypick_program(NAME SOURCE...)
function(raypick_program name)
  add_executable(${name} ${ARGN})
  raypick_compile_settings(${name})
  # The manifest makes UTF-8 the program's code page, so that arguments and paths can be in any script.
  if(MSVC)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.manifest)
  elseif(WIN32)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.rc)
    target_link_options(${name} PRIVATE -static)
  endif()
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
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees an overlap in every "literal" + std::string that it inlines.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-Wno-restrict>)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Later ones suspect every function that takes a temporary and returns a reference.
    target_compile_options(${target} PRIVATE -Wno-dangling-reference)
  endif()
  if(EMSCRIPTEN)
    # Sizes are checked against the limits in 64 bits, and then fit its 32.
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC cannot align the Windows stack for AVX, yet spills vectors with aligned moves (its bug 54412).
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move>)
    # An unoptimised unity file has more sections than a plain COFF object can count.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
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
