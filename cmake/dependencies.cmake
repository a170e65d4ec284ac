# The modules up to sim use these as headers only, so a game links no third-party library for them.
find_package(tl-expected REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(REPRISE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
