reprise_require(reprise_asio::headers reprise_sodium::library Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB udp_sources CONFIGURE_DEPENDS udp/*.cpp)
reprise_add_module(netplay SOURCES ${sources} ${udp_sources} USES sim)
# An engine may link another version of Asio, whose inline functions must not be taken for ours.
set_source_files_properties(${udp_sources} PROPERTIES COMPILE_DEFINITIONS asio=reprise_asio)

target_link_libraries(reprise_netplay PRIVATE $<BUILD_INTERFACE:reprise_asio::headers> reprise_sodium::library
                                              Threads::Threads)
if(WIN32)
  target_link_libraries(reprise_netplay PRIVATE ws2_32 mswsock)
elseif(APPLE)
  target_compile_definitions(reprise_netplay PRIVATE __APPLE_USE_RFC_3542)
endif()
target_compile_definitions(reprise_netplay PRIVATE REPRISE_LIBRARY_VERSION="${PROJECT_VERSION}")
