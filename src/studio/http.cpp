#include "studio/http.hpp"

#include <chrono>
#include <ctime>

#include <httplib.h>

namespace reprise::studio {
namespace {

constexpr std::size_t max_head_size = std::size_t{64} << 10U;

// httplib has no setting for this limit, and the hooks that allow one differ between its versions. The code below
// suits those from 0.11 on. One that it does not suit fails to compile, rather than run without the limit.

/// Fails to read once a request's line and headers have passed `max_head_size`. No function says `override`, since
/// each version of `httplib::Stream` has only some of them.
// NOLINTBEGIN(modernize-use-override)
template <class Stream>
class HeadLimitedStream final : public Stream {
public:
    explicit HeadLimitedStream(Stream& inner) : inner_(&inner) {}

    void end_head() { in_head_ = false; }

    ssize_t read(char* bytes, std::size_t size) {
        head_size_ += in_head_ ? size : 0;
        return head_size_ > max_head_size ? -1 : inner_->read(bytes, size);
    }
    ssize_t write(const char* bytes, std::size_t size) { return inner_->write(bytes, size); }
    [[nodiscard]] bool is_readable() const { return inner_->is_readable(); }
    [[nodiscard]] bool is_writable() const { return inner_->is_writable(); }
    [[nodiscard]] bool wait_readable() const { return inner_->wait_readable(); }
    [[nodiscard]] bool wait_writable() const { return inner_->wait_writable(); }
    [[nodiscard]] std::time_t duration() const { return inner_->duration(); }
    [[nodiscard]] socket_t socket() const { return inner_->socket(); }
    void get_remote_ip_and_port(std::string& ip, int& port) const { inner_->get_remote_ip_and_port(ip, port); }
    void get_local_ip_and_port(std::string& ip, int& port) const { inner_->get_local_ip_and_port(ip, port); }

private:
    Stream* inner_;
    std::size_t head_size_ = 0;
    bool in_head_ = true;
};
// NOLINTEND(modernize-use-override)

/// Answers one request on each connection. httplib by itself would store headers without end, before any handler
/// could ask for the token.
template <class Server>
class HeadLimitedServer final : public Server {
    bool process_and_close_socket(socket_t socket) override {
        const bool answered = with_stream(socket, [this](httplib::Stream& inner) { return answer(inner); });
        httplib::detail::close_socket(socket);
        return answered;
    }

    template <class Use>
    bool with_stream(socket_t socket, const Use& use) {
        using httplib::detail::process_client_socket;
        const std::time_t reading = this->read_timeout_sec_;
        const std::time_t writing = this->write_timeout_sec_;
        if constexpr (requires { process_client_socket(socket, reading, 0, writing, 0, use); })
            return process_client_socket(socket, reading, 0, writing, 0, use);
        else
            return process_client_socket(socket, reading, 0, writing, 0, 0, std::chrono::steady_clock::now(), use);
    }

    bool answer(httplib::Stream& inner) {
        HeadLimitedStream<httplib::Stream> stream(inner);
        bool closed = false;
        const auto end_head = [&](httplib::Request&) { stream.end_head(); };
        // Later versions want both ends' addresses too, which the studio does not use.
        if constexpr (requires { this->process_request(stream, true, closed, end_head); })
            return this->process_request(stream, true, closed, end_head);
        else
            return this->process_request(stream, "", 0, "", 0, true, closed, end_head);
    }
};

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
    HeadLimitedServer<httplib::Server> server;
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
