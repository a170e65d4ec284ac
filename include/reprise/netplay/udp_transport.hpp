#pragma once

#include <memory>

#include <reprise/core/diagnostics.hpp>
#include <reprise/netplay/transport.hpp>

namespace reprise::netplay {

/// A UDP socket, on IPv4, IPv6 or both. It has no connections and no time-outs: the session has those.
class UdpTransport final : public Transport {
public:
    /// The value of `bind` for every interface: on IPv4, and on IPv6 if this machine has it.
    static constexpr const char* all_interfaces = "::";

    /// Opens a socket that others can connect to. With port 0 the system chooses one. `bind` is the address of one of
    /// this machine's interfaces, or `all_interfaces`, or `0.0.0.0` for all on IPv4 alone.
    [[nodiscard]] static Result<UdpTransport> listen(const std::string& bind, std::uint16_t port);
    /// Opens a guest's socket, on a port that the system chooses.
    [[nodiscard]] static Result<UdpTransport> open(const std::string& bind = all_interfaces);
    /// The address of `HOST:PORT` or `[IPV6]:PORT`, which is valid in this process only. Looking up a name may take a
    /// while. A name that has addresses of both kinds gives its IPv4 one.
    [[nodiscard]] static Result<Address> resolve(std::string_view host_and_port);

    UdpTransport(UdpTransport&& other) noexcept;
    UdpTransport& operator=(UdpTransport&& other) noexcept;
    ~UdpTransport() override;

    /// See `Transport`.
    void send(const Packet& packet) override;
    [[nodiscard]] std::optional<Packet> receive() override;

    /// Whether the socket has the version of IP that an address from `resolve` needs. If not, `send` drops its packets.
    [[nodiscard]] bool can_reach(Address address) const;
    /// Where the socket is bound, in the form that `resolve` reads.
    [[nodiscard]] std::string local_address() const;
    /// The socket's port.
    [[nodiscard]] std::uint16_t port() const;
    /// How many bytes it has sent, including the IP and UDP headers.
    [[nodiscard]] std::uint64_t sent_bytes() const;

private:
    struct State;
    explicit UdpTransport(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace reprise::netplay
