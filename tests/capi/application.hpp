#pragma once

#include <deque>
#include <functional>
#include <span>
#include <utility>

#include <gmock/gmock.h>

#include <reprise/capi.h>

#define EXPECT_OK(call) EXPECT_EQ(call, REPRISE_OK) << reprise_error_message()
#define ASSERT_OK(call) ASSERT_EQ(call, REPRISE_OK) << reprise_error_message()
#define EXPECT_NO(call) EXPECT_EQ(call, REPRISE_NO) << reprise_error_message()
#define EXPECT_REFUSED(call, error, cause) EXPECT_TRUE(capi_test::is_refusal(call, REPRISE_ERROR_##error, cause))

// A small application that uses the C interface.
namespace capi_test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Accesses = std::vector<reprise_access>;

inline testing::AssertionResult is_refusal(reprise_status status, reprise_status error, std::string_view cause) {
    const std::string_view message = reprise_error_message();
    if (status == error && message.find(cause) != std::string_view::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it gave " << status << ", and the latest error is: " << message;
}

template <class Items>
std::uint32_t count_of(const Items& items) {
    return static_cast<std::uint32_t>(std::size(items));
}

inline reprise_status describe(const char* name, std::size_t size, const std::vector<reprise_field>& fields,
                               reprise_type* type, const void* defaults = nullptr) {
    const reprise_struct_desc desc{sizeof desc, static_cast<std::uint32_t>(size), name, fields.data(), count_of(fields),
                                   defaults};
    return reprise_type_struct(&desc, type);
}

inline reprise_type structure(const char* name, std::size_t size = 0, const std::vector<reprise_field>& fields = {},
                              const void* defaults = nullptr) {
    reprise_type type = 0;
    EXPECT_OK(describe(name, size, fields, &type, defaults));
    return type;
}

/// A structure of one `int32_t`, called `value`.
inline reprise_type number(const char* name) {
    return structure(name, sizeof(std::int32_t), {{"value", REPRISE_TYPE_INT32, 0}});
}

inline std::int32_t number_at(const void* value) {
    return value != nullptr ? *static_cast<const std::int32_t*>(value) : -1;
}

inline reprise_access group(const std::vector<reprise_term>& terms) {
    return {.kind = REPRISE_ACCESS_GROUP, .terms = terms.data(), .term_count = count_of(terms)};
}

inline reprise_entity create(reprise_context* context, const std::vector<reprise_part>& parts) {
    reprise_entity entity{};
    EXPECT_OK(reprise_entity_create(context, parts.data(), count_of(parts), &entity));
    return entity;
}

inline std::uint64_t digest_of(reprise_world* world) {
    std::uint64_t digest = 0;
    EXPECT_OK(reprise_world_digest(world, &digest));
    return digest;
}

inline std::string save_of(reprise_world* world) {
    const void* bytes = nullptr;
    std::uint64_t size = 0;
    EXPECT_OK(reprise_world_save(world, &bytes, &size));
    return {static_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

class Application {
public:
    Application() { EXPECT_OK(reprise_game_create("test", &game)); }
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;
    ~Application() {
        for (void* handle : handles_)
            EXPECT_OK(reprise_destroy(handle));
        reprise_destroy(world);
        reprise_destroy(input);
        reprise_destroy(game);
    }

    /// `function(context, call)` may return a status or nothing.
    template <class Function>
    reprise_callback callback(Function function) {
        return erased([function](reprise_context* context, const reprise_call& call) mutable -> reprise_status {
            if constexpr (std::is_void_v<decltype(function(context, call))>)
                return function(context, call), REPRISE_OK;
            else
                return function(context, call);
        });
    }

    reprise_status add(const char* name, const Accesses& access, reprise_system_desc desc) const {
        desc.struct_size = sizeof desc;
        desc.name = name;
        desc.access = access.data();
        desc.access_count = count_of(access);
        return reprise_game_add_system(game, &desc);
    }
    template <class Function>
    void system(const char* name, const Accesses& access, Function run) {
        EXPECT_OK(add(name, access, {.run = callback(run)}));
    }
    template <class Function>
    void set_up(const Accesses& access, Function initialize) {
        EXPECT_OK(add("SetUp", access, {.initialize = callback(initialize)}));
    }

    void start(reprise_world_options options = {.history = 16}) {
        options.struct_size = sizeof options;
        EXPECT_OK(reprise_world_create(game, &options, &world));
        EXPECT_OK(reprise_world_context(world, &reader));
        EXPECT_OK(reprise_input_create(world, &input));
    }
    void step(int ticks = 1) {
        if (world == nullptr)
            start();
        for (; ticks > 0; --ticks)
            EXPECT_OK(reprise_world_step(world, input));
    }

    [[nodiscard]] std::vector<std::string> faults() const {
        const reprise_fault* first = nullptr;
        std::uint32_t count = 0;
        EXPECT_OK(reprise_world_faults(world, &first, &count));
        std::vector<std::string> texts(count);
        for (std::uint32_t index = 0; index < count; ++index)
            texts[index] = std::string(first[index].system) + ": " + first[index].message;
        return texts;
    }

    /// Destroys the handle with the application.
    void keep(void* handle) { handles_.push_back(handle); }

    reprise_game* game = nullptr;
    reprise_world* world = nullptr;
    reprise_context* reader = nullptr;
    reprise_input* input = nullptr;

private:
    using Erased = std::function<reprise_status(reprise_context*, const reprise_call&)>;

    reprise_callback erased(Erased function) {
        return {[](reprise_context* context, const reprise_call* call, void* user) {
                    return (*static_cast<Erased*>(user))(context, *call);
                },
                &functions_.emplace_back(std::move(function))};
    }

    std::deque<Erased> functions_;
    std::vector<void*> handles_;
};

using Context = reprise_context*;
using Call = const reprise_call&;

} // namespace capi_test
