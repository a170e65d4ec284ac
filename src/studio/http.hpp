#pragma once

#include <functional>
#include <optional>

#include <reprise/core/diagnostics.hpp>

// Everything that the studio needs of cpp-httplib.
namespace reprise::studio {

inline constexpr std::size_t max_request_size = std::size_t{8} << 20U;

struct HttpRequest {
    std::string method;
    std::string path;
    std::string token; ///< From the query.
    std::string host;
    std::optional<std::string> origin;
    std::string_view body;
};

struct HttpResponse {
    int status = 200;
    std::string type;
    std::string body;
};

/// The last two are called on many threads.
struct HttpHandlers {
    /// Gets the port, before any request.
    std::function<Result<>(int port)> listening;
    /// Sees a request before its body is read. If it gives a response, the request is refused with that.
    std::function<std::optional<HttpResponse>(const HttpRequest&)> refuse;
    std::function<HttpResponse(const HttpRequest&)> answer;
};

/// Serves 127.0.0.1 until the process ends. With port 0 it takes a free one.
[[nodiscard]] Result<> serve_loopback(int port, const HttpHandlers& handlers);

} // namespace reprise::studio
