#include "studio/http.hpp"

#include <httplib.h>

#include "studio/limited_server.hpp"

namespace reprise::studio {
namespace {

HttpRequest request_from(const httplib::Request& request) {
    return {request.method,
            request.path,
            request.get_param_value("token"),
            request.get_header_value_count("Host") == 1 ? request.get_header_value("Host") : "",
            request.has_header("Origin") ? std::optional(request.get_header_value("Origin")) : std::nullopt,
            request.body};
}

void respond(httplib::Response& response, HttpResponse answer) {
    response.status = answer.status;
    if (answer.body.empty())
        return;
    // httplib would compress a plain body, which on loopback takes far longer than sending it.
    const auto body = std::make_shared<std::string>(std::move(answer.body));
    response.set_content_provider(
        body->size(), answer.type, [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            return offset < body->size() && sink.write(body->data() + offset, std::min(length, body->size() - offset));
        });
}

/// Refuses a chunked or compressed body, since httplib's size limit covers only the length that a request declares.
std::optional<HttpResponse> refuse_unmeasured(const httplib::Request& request) {
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (request.method != "GET" && !request.has_header("Content-Length")))
        return HttpResponse{411, "text/plain", "A request must be plain, and say its length.\n"};
    return std::nullopt;
}

/// httplib's default would let another program listen on the same port.
void bind_exclusively(socket_t socket) {
#ifdef _WIN32
    constexpr int option = SO_EXCLUSIVEADDRUSE;
#else
    constexpr int option = SO_REUSEADDR;
#endif
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&yes), sizeof yes);
}

} // namespace

Result<> serve_loopback(int port, const HttpHandlers& handlers) {
    using Outcome = httplib::Server::HandlerResponse;
    LimitedServer server;
    server.set_socket_options(bind_exclusively);
    server.set_tcp_nodelay(true);
    server.set_payload_max_length(max_request_size);
    // The unread body of a refused request must not be taken for the next request.
    server.set_keep_alive_max_count(1);
    server.set_default_headers(
        {{"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
                                     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"Referrer-Policy", "no-referrer"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        std::optional<HttpResponse> refusal = handlers.refuse(request_from(request));
        if (!refusal)
            refusal = refuse_unmeasured(request);
        if (!refusal)
            return Outcome::Unhandled;
        respond(response, std::move(*refusal));
        return Outcome::Handled;
    });
    const auto answer = [&](const httplib::Request& request, httplib::Response& response) {
        respond(response, handlers.answer(request_from(request)));
    };
    server.Get("/.{0,100}", answer).Post("/.{0,100}", answer);

    const std::string address = "127.0.0.1";
    const int bound = port == 0 ? server.bind_to_any_port(address) : server.bind_to_port(address, port) ? port : -1;
    if (bound < 0)
        return fail("cannot listen on " + address + ":" + std::to_string(port) + "; is the port in use?");
    return handlers.listening(bound).and_then(
        [&] { return server.listen_after_bind() ? Result<>() : fail("the studio cannot accept connections"); });
}

} // namespace reprise::studio
