reprise_require(reprise_enet::library reprise_sodium::library)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(netplay SOURCES ${sources} USES sim)
target_link_libraries(reprise_netplay PRIVATE reprise_enet::library reprise_sodium::library)
if(WIN32)
  target_link_libraries(reprise_netplay PRIVATE ws2_32 winmm)
endif()
target_compile_definitions(reprise_netplay PRIVATE REPRISE_LIBRARY_VERSION="${PROJECT_VERSION}"
                                                   $<$<PLATFORM_ID:Windows>:NOMINMAX>)
