#pragma once

#include <chrono>
#include <ctime>

#include <httplib.h>

namespace reprise::studio {

inline constexpr std::size_t max_head_size = std::size_t{64} << 10U;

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

using LimitedServer = HeadLimitedServer<httplib::Server>;

} // namespace reprise::studio
