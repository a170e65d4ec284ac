#pragma once

#include <memory>

#include <reprise/core/diagnostics.hpp>
#include <reprise/netplay/transport.hpp>

namespace reprise::netplay {

/// UDP over IPv4, through ENet. It connects to an address when it is first given a packet for it.
class UdpTransport final : public Transport {
public:
    /// Opens a socket that others can connect to. With port 0 the system chooses one. `bind` is the address of one of
    /// this machine's interfaces, or `0.0.0.0` for all.
    [[nodiscard]] static Result<UdpTransport> listen(const std::string& bind, std::uint16_t port);
    /// Opens a guest's socket, which keeps one connection.
    [[nodiscard]] static Result<UdpTransport> open(const std::string& bind = "0.0.0.0");
    /// The address of `HOST:PORT`. Looking up a name may take a while.
    [[nodiscard]] static Result<Address> resolve(std::string_view host_and_port);

    UdpTransport(UdpTransport&& other) noexcept;
    UdpTransport& operator=(UdpTransport&& other) noexcept;
    ~UdpTransport() override;

    /// See `Transport`.
    void send(const Packet& packet) override;
    [[nodiscard]] std::optional<Packet> receive() override;

    /// The socket's port.
    [[nodiscard]] std::uint16_t port() const;
    /// All that it has sent, with the headers of IP, UDP and ENet, and with ENet's own packets.
    [[nodiscard]] std::uint64_t sent_bytes() const;

private:
    struct State;
    explicit UdpTransport(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace reprise::netplay
