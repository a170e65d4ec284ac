# The libraries, tools and examples, without whatever tests and benchmarks share their build tree.
add_custom_target(reprise_programs)

# Warnings for the project's own targets. Games that link Reprise keep their own.
function(reprise_set_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /bigobj /utf-8)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                             -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
  endif()
  if(MINGW)
    # Unoptimised, a unity build has more sections than the default object format can count.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # Optimising, GCC 12 reports an impossible overlap inside the standard library for `"text" + std::string()`.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14)
    # GCC 13 takes any reference from a member function of a temporary, even of a mere handle, for a dangling one.
    target_compile_options(${target} PRIVATE -Wno-dangling-reference)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${REPRISE_WARNINGS_AS_ERRORS})
endfunction()

# Makes whatever links the target fill variables that have no initialiser with a pattern, for which the sync test looks.
# Clang's pattern on 32-bit CPUs is -1, which is of no use. With this option, GCC before 14.2 zeroes bytes of sound variables
# that hold a large array of structures (its bug 115527).
function(reprise_fill_locals target)
  set(gcc "$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,14.2>>")
  set(clang "$<AND:$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>,$<EQUAL:${CMAKE_SIZEOF_VOID_P},8>>")
  set(wanted "$<NOT:$<BOOL:$<GENEX_EVAL:$<TARGET_PROPERTY:REPRISE_NO_FILL>>>>")
  set(fills "$<AND:${wanted},$<OR:${gcc},${clang}>>")
  target_compile_options(${target} INTERFACE "$<${fills}:-ftrivial-auto-var-init=pattern>")
  target_compile_definitions(${target} INTERFACE "$<${fills}:REPRISE_DETAIL_FILLS_LOCALS>")
endfunction()

# The flags without which a game would be wrong. Whatever links the target gets them too.
function(reprise_set_required_flags target)
  # A fused multiply-add rounds once where other CPUs round twice, so games' floats would differ between machines.
  if(MSVC)
    # clang-cl fuses even under /fp:precise. Generator expressions choose the flags, since a game may use clang-cl with a
    # library that MSVC built.
    target_compile_options(${target} PUBLIC "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/fp:precise;/Zc:preprocessor>"
                                            "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -ffp-contract=off>")
    return()
  endif()
  target_compile_options(${target} PUBLIC -ffp-contract=off)
  reprise_fill_locals(${target})
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # On 32-bit x86 the default is x87 code, which keeps more bits than a float has.
    include(CheckCXXSymbolExists)
    check_cxx_symbol_exists(__i386__ "" REPRISE_IS_X86_32)
    target_compile_options(${target} PUBLIC "$<$<BOOL:${REPRISE_IS_X86_32}>:-msse2;-mfpmath=sse>")
  endif()
  if(EMSCRIPTEN AND NOT CMAKE_CXX_FLAGS MATCHES "-f(wasm-)?exceptions")
    # By default Emscripten catches no exception, so a fault would end the program.
    target_compile_options(${target} PUBLIC -fwasm-exceptions)
    target_link_options(${target} PUBLIC -fwasm-exceptions)
  endif()
endfunction()

# reprise_add_module(NAME [SHARED] SOURCES file... [USES module...]) makes and installs the library reprise::NAME.
# A shared one holds the modules that it uses, and its users see none of them.
function(reprise_add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED" "" "SOURCES;USES")
  set(target reprise_${name})
  if(arg_SHARED)
    add_library(${target} SHARED ${arg_SOURCES})
    set(reach PRIVATE)
  else()
    add_library(${target} STATIC ${arg_SOURCES})
    set(reach PUBLIC)
  endif()
  add_library(reprise::${name} ALIAS ${target})
  target_compile_features(${target} ${reach} cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                       PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE
                             $<TARGET_PROPERTY:reprise_xxhash::headers,INTERFACE_INCLUDE_DIRECTORIES>
                             $<TARGET_PROPERTY:reprise_utfcpp::headers,INTERFACE_INCLUDE_DIRECTORIES>
                             $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>
                             $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
  list(TRANSFORM arg_USES PREPEND reprise::)
  target_link_libraries(${target} ${reach} ${arg_USES})
  # Engines load games as shared libraries, and that should not cost inlining.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name} REPRISE_NO_FILL ON)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT REPRISE_INSTALL AND NOT arg_SHARED)
    # A game's build compiles only the modules that it links.
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  set_property(GLOBAL APPEND PROPERTY REPRISE_MODULE_TARGETS ${target})
  reprise_set_warnings(${target})
  add_dependencies(reprise_programs ${target})
endfunction()

# reprise_add_program(NAME SOURCES file... [LINKS target...]) makes bin/NAME.
function(reprise_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINKS})
  reprise_set_warnings(${name})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  if(folder MATCHES "^(tools|examples)/" AND NOT name MATCHES "_tests$")
    add_dependencies(reprise_programs ${name})
  endif()
endfunction()

# Adds every folder directly under `parent` that has a CMakeLists.txt.
function(reprise_add_subfolders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# reprise_add_example(NAME [SOURCES file...] [ARGS word...] LINKS target...) makes bin/example_NAME, by default from main.cpp.
# The test example.NAME runs it in its source folder and compares its output with the file `expected` there.
function(reprise_add_example name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;ARGS;LINKS")
  if(NOT arg_SOURCES)
    set(arg_SOURCES main.cpp)
  endif()
  reprise_add_program(example_${name} SOURCES ${arg_SOURCES} LINKS ${arg_LINKS})
  if(NOT MSVC)
    # An example runs for an instant, so optimising it would only slow the first build.
    target_compile_options(example_${name} PRIVATE -O0)
  endif()
  add_test(NAME example.${name}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}> "-DARGS=${arg_ARGS}" -DEXPECTED=expected
                   -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compare_output.cmake
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# reprise_add_benchmark(NAME SOURCES file... LINKS target...) makes bin/bench_NAME, with bench/support/suite.hpp.
function(reprise_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  reprise_add_program(bench_${name} SOURCES ${arg_SOURCES} LINKS ${arg_LINKS} reprise_bench_support)
endfunction()

# reprise_add_fuzzer(NAME SOURCES file... LINKS target...) makes the libFuzzer program bin/fuzz_NAME.
# The test fuzz.NAME is a short run of it, from the inputs in the folder `corpus` if there is one.
function(reprise_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  reprise_add_program(fuzz_${name} SOURCES ${arg_SOURCES} LINKS ${arg_LINKS})
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  # libFuzzer writes what it finds to the first folder, which must not be in the sources.
  set(folders ${CMAKE_CURRENT_BINARY_DIR}/found_${name})
  file(MAKE_DIRECTORY ${folders})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/corpus)
    list(APPEND folders ${CMAKE_CURRENT_SOURCE_DIR}/corpus)
  endif()
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -seed=1 -runs=5000 -max_total_time=10 ${folders})
endfunction()
