reprise_require(reprise_jolt::library)

# Jolt's own CMake package picks its definitions by the build type of its user, not by how it was itself built, and it
# asks for AVX2. In single precision its types are the same without AVX2, so no file here is compiled for it, and no
# inline function that needs it can reach the rest of a program.
set(REPRISE_JOLT_DEFINITIONS JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM JPH_NO_DEBUG
    CACHE STRING "The definitions that Jolt was built with; the default fits conda-forge's")
option(REPRISE_JOLT_NEEDS_AVX2 "Whether Jolt was built for AVX2, as conda-forge's is on x86-64" ON)

# How to compile a file that includes Jolt, whose classes have no run-time type information.
add_library(reprise_jolt_flags INTERFACE)
target_compile_definitions(reprise_jolt_flags INTERFACE ${REPRISE_JOLT_DEFINITIONS})
if(NOT MSVC)
  target_compile_options(reprise_jolt_flags INTERFACE -fno-rtti -fno-sanitize=vptr)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(physics SOURCES ${sources} USES ecs)
target_link_libraries(reprise_physics PRIVATE reprise_jolt::library $<BUILD_INTERFACE:reprise_jolt_flags>)
if(REPRISE_JOLT_NEEDS_AVX2 AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # It runs while the program is being loaded, when no sanitizer's library can be called yet.
  set_source_files_properties(processor.cpp PROPERTIES COMPILE_DEFINITIONS REPRISE_JOLT_NEEDS_AVX2
                                                       COMPILE_OPTIONS "-fno-sanitize=all;-fno-stack-protector")
endif()
