find_path(REPRISE_ENET_INCLUDE_DIR enet/enet.h REQUIRED)
find_path(REPRISE_SODIUM_INCLUDE_DIR sodium.h REQUIRED)
find_library(REPRISE_ENET_LIBRARY enet REQUIRED)
find_library(REPRISE_SODIUM_LIBRARY NAMES sodium libsodium REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(netplay SOURCES ${sources} USES sim)
target_include_directories(reprise_netplay SYSTEM PRIVATE ${REPRISE_ENET_INCLUDE_DIR} ${REPRISE_SODIUM_INCLUDE_DIR})
target_link_libraries(reprise_netplay PRIVATE ${REPRISE_ENET_LIBRARY} ${REPRISE_SODIUM_LIBRARY}
                                              "$<$<PLATFORM_ID:Windows>:ws2_32;winmm>")
target_compile_definitions(reprise_netplay PRIVATE REPRISE_LIBRARY_VERSION="${PROJECT_VERSION}"
                                                   $<$<PLATFORM_ID:Windows>:NOMINMAX>)
