#include "capi/status.hpp"

#include <memory>
#ifdef __MINGW32__
#include <cxxabi.h>
#endif

#include <reprise/core/hash.hpp>
#include <reprise/ecs/faults.hpp>

#include "core/internal/fault_scope.hpp"
#include "ecs/internal/exceptions.hpp"
#include "script/internal/untyped_library.hpp"

namespace reprise::capi {
namespace {

struct ThreadTexts {
    std::string error;
    ErrorCounts counts;
    std::string buffer;
};

#ifdef __MINGW32__
/// MinGW frees a thread's variables before it runs their destructors, so the texts cannot be among those variables.
ThreadTexts& thread_texts() noexcept {
    thread_local ThreadTexts* texts = nullptr;
    if (texts == nullptr) {
        texts = new ThreadTexts();
        const auto destroy = [](void* ending) {
            delete static_cast<ThreadTexts*>(ending);
            texts = nullptr;
        };
        abi::__cxa_thread_atexit(destroy, texts, nullptr);
    }
    return *texts;
}
#else
/// When a thread ends, its texts are emptied but not destroyed, because an exit handler may call the library later.
ThreadTexts& thread_texts() noexcept {
    alignas(ThreadTexts) thread_local std::array<std::byte, sizeof(ThreadTexts)> storage;
    thread_local ThreadTexts* texts = nullptr;
    if (texts == nullptr) {
        texts = ::new (storage.data()) ThreadTexts();
        const auto empty = [](ThreadTexts* ending) {
            std::string().swap(ending->error);
            std::string().swap(ending->buffer);
        };
        thread_local const std::unique_ptr<ThreadTexts, decltype(empty)> emptier(texts);
    }
    return *texts;
}
#endif

reprise_status set_error(reprise_status status, std::string_view function, std::string_view cause) noexcept {
    ThreadTexts& texts = thread_texts();
    ++texts.counts.all;
    try {
        texts.error = function.empty() ? std::string(cause) : format("{}: {}", function, cause);
    } catch (...) {
        texts.error = "out of memory"; // This text is short enough to need no allocation.
    }
    return status;
}

} // namespace

void refuse(reprise_status status, std::string message) {
    throw Refusal{status, std::move(message)};
}

void refuse_argument(std::string message) {
    refuse(REPRISE_ERROR_ARGUMENT, std::move(message));
}

void refuse_null(std::string_view name) {
    refuse_argument(format("{} is null", name));
}

reprise_status report_exception(const char* function) noexcept {
    if (detail::machine_has_failed())
        ++thread_texts().counts.machine_failures;
    try {
        throw;
    } catch (const WorldStopped& stopped) {
        return set_error(stopped.out_of_memory() ? REPRISE_ERROR_MEMORY : REPRISE_ERROR_FAILED, function,
                         stopped.what());
    } catch (const Refusal& refusal) {
        return set_error(refusal.status, function, refusal.message);
    } catch (const std::bad_alloc&) {
        return set_error(REPRISE_ERROR_MEMORY, function, "out of memory");
    } catch (const detail::Mistake& mistake) {
        return set_error(REPRISE_ERROR_ARGUMENT, function, mistake.what());
    } catch (const std::exception& exception) {
        return set_error(REPRISE_ERROR_FAILED, function, exception.what());
    } catch (...) {
        return set_error(REPRISE_ERROR_FAILED, function, "an exception of unknown type was thrown");
    }
}

ErrorCounts thread_error_counts() {
    return thread_texts().counts;
}

std::string_view text_of(const char* text, std::string_view name) {
    return &required(text, name);
}

std::string name_of(const char* text, std::string_view name) {
    const std::string_view given = text_of(text, name);
    if (given.empty() || std::any_of(given.begin(), given.end(), [](unsigned char letter) { return letter < ' '; }))
        refuse_argument(format("{} is empty or has a control character", name));
    return std::string(given);
}

std::string own_name(const char* text) {
    std::string name = name_of(text, "the name");
    if (name.starts_with("reprise."))
        refuse_argument(format("the name {} is the library's own", in_quotes(name)));
    return name;
}

std::string identifier_of(const char* text, std::string_view name) {
    if (!script::detail::is_identifier(text_of(text, name)))
        refuse_argument(
            format("{} is made of letters, digits and _, and starts with no digit; {} is not", name, in_quotes(text)));
    return text;
}

std::string_view bytes_of(const void* bytes, std::uint64_t size, std::string_view name) {
    if (size > static_cast<std::uint64_t>(PTRDIFF_MAX))
        refuse_argument(format("{} cannot be {} bytes long", name, size));
    if (size == 0)
        return "";
    return {&required(static_cast<const char*>(bytes), name), static_cast<std::size_t>(size)};
}

bool flag_of(std::uint32_t flag, std::string_view name) {
    expect_range(flag, 0, 1, name);
    return flag != 0;
}

void expect_range(std::int64_t value, std::int64_t least, std::int64_t most, std::string_view name) {
    if (value < least || value > most)
        refuse_argument(format("{} is from {} to {}, not {}", name, least, most, value));
}

const std::string& buffered(std::string text) {
    return thread_texts().buffer = std::move(text);
}

void put_warnings(const char** result, std::span<const Diagnostic> warnings) {
    if (result != nullptr)
        *result = buffered(Error{{warnings.begin(), warnings.end()}}.text()).c_str();
}

std::size_t checked_struct_size(const void* given, std::size_t known, std::string_view name) {
    constexpr std::size_t largest = 4096;
    const std::uint32_t size = required(static_cast<const std::uint32_t*>(given), name);
    if (size < known || size > largest)
        refuse_argument(format("the struct_size of {} is {}; set it to the structure's size, {}", name, size, known));
    return size;
}

REPRISE_API uint32_t reprise_version() {
    return REPRISE_C_VERSION_MAJOR << 16 | REPRISE_C_VERSION_MINOR;
}

REPRISE_API reprise_status reprise_check_version(uint32_t major, uint32_t minor) {
    return guard(__func__, [&] {
        if (major != REPRISE_C_VERSION_MAJOR || minor > REPRISE_C_VERSION_MINOR)
            refuse(REPRISE_ERROR_VERSION, format("the program needs version {}.{} of the interface, and this is {}.{}",
                                                 major, minor, REPRISE_C_VERSION_MAJOR, REPRISE_C_VERSION_MINOR));
    });
}

REPRISE_API const char* reprise_release_name() {
    return REPRISE_LIBRARY_VERSION;
}

REPRISE_API const char* reprise_error_message() {
    return thread_texts().error.c_str();
}

REPRISE_API reprise_status reprise_fail(const char* message) {
    return set_error(REPRISE_ERROR_FAILED, {}, message != nullptr ? message : "no cause was given");
}

REPRISE_API reprise_id reprise_name_id(const char* name) {
    return name != nullptr ? name_id(name) : 0;
}

} // namespace reprise::capi
