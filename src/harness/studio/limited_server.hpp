#pragma once

#include <string_view>
#include <type_traits>

#include <httplib.h>

namespace reprise::harness::studio {

inline constexpr std::size_t max_head_size = std::size_t{64} << 10U;

/// Fails to read once a request's line and headers have passed `max_head_size`.
template <class Stream>
class HeadLimitedStream final : public Stream {
public:
    explicit HeadLimitedStream(Stream& inner) : inner_(&inner) {}

    void end_head() { in_head_ = false; }

    ssize_t read(char* bytes, std::size_t size) override {
        head_size_ += in_head_ ? size : 0;
        return head_size_ > max_head_size ? -1 : inner_->read(bytes, size);
    }
    ssize_t write(const char* bytes, std::size_t size) override { return inner_->write(bytes, size); }
    [[nodiscard]] bool is_readable() const override { return inner_->is_readable(); }
    [[nodiscard]] bool is_writable() const override { return inner_->is_writable(); }
    [[nodiscard]] socket_t socket() const override { return inner_->socket(); }
    void get_remote_ip_and_port(std::string& ip, int& port) const override { inner_->get_remote_ip_and_port(ip, port); }
    void get_local_ip_and_port(std::string& ip, int& port) const override { inner_->get_local_ip_and_port(ip, port); }

private:
    Stream* inner_;
    std::size_t head_size_ = 0;
    bool in_head_ = true;
};

/// Answers one request on each connection. httplib by itself would store headers without end, before any handler
/// could ask for the token.
template <class Server, class Stream>
class HeadLimitedServer final : public Server {
    bool process_and_close_socket(socket_t socket) override {
        const bool answered = httplib::detail::process_client_socket(
            socket, this->read_timeout_sec_, 0, this->write_timeout_sec_, 0, [this](Stream& inner) {
                HeadLimitedStream<Stream> stream(inner);
                bool closed = false;
                return this->process_request(stream, true, closed, [&](httplib::Request&) { stream.end_head(); });
            });
        httplib::detail::close_socket(socket);
        return answered;
    }
};

/// The hooks that it needs differ in other versions, for which the templates above are never instantiated.
inline constexpr std::string_view httplib_version = CPPHTTPLIB_VERSION;
inline constexpr bool has_hooks = httplib_version >= "0.11.4" && httplib_version < "0.16";
using LimitedServer =
    std::conditional_t<has_hooks, HeadLimitedServer<httplib::Server, httplib::Stream>, httplib::Server>;

} // namespace reprise::harness::studio
