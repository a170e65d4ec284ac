#pragma once

#include <gmock/gmock.h>

#include "studio/studio.hpp"
#include "support/temporary_folder.hpp"

namespace studio_rig {

using namespace reprise;
using studio::JsonOutput;

/// The routes of a studio on an empty folder, without a server.
class StudioRoutes : public testing::Test {
protected:
    StudioRoutes() { served.folder = must(studio::ContentFolder::open(folder / "")); }

    Result<JsonOutput> call(const std::string& route, const JsonOutput& request) {
        return served.call(route, request.dump()).map([](const std::string& text) { return JsonOutput::parse(text); });
    }
    void put(const std::string& name, std::string_view bytes) const { must(write_file(folder / name, bytes)); }
    [[nodiscard]] std::string on_disk(const std::string& name) const { return must(read_file(folder / name)); }

    test_support::TemporaryFolder folder;
    studio::Studio served;
};

} // namespace studio_rig
