file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(capi SHARED SOURCES ${sources} USES script netplay)
target_compile_definitions(reprise_capi PRIVATE REPRISE_C_BUILDING REPRISE_LIBRARY_VERSION="${PROJECT_VERSION}")
set_target_properties(reprise_capi PROPERTIES OUTPUT_NAME reprise_c SOVERSION 1 CXX_VISIBILITY_PRESET hidden
                                              VISIBILITY_INLINES_HIDDEN ON)
if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  # Beside the programs, as a DLL is, so that an application finds it in one place on every system.
  set_target_properties(reprise_capi PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()

# Hidden visibility alone would still export the static modules and the standard library's templates.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  target_link_options(reprise_capi PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  set_target_properties(reprise_capi PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  if(TARGET reprise::c_library_watch)
    # A game in C calls the C library through the wrappers that this library exports, so its sync test sees that too.
    get_target_property(wrap_options reprise_c_library_watch INTERFACE_LINK_OPTIONS)
    target_link_options(reprise_capi INTERFACE "${wrap_options}")
  endif()
elseif(APPLE)
  target_link_options(reprise_capi PRIVATE "LINKER:-exported_symbol,_reprise_*")
elseif(MINGW)
  set_target_properties(reprise_capi PROPERTIES PREFIX "")
endif()
