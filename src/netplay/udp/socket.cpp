#include "netplay/udp/socket.hpp"

#include <array>
#include <bit>
#include <cerrno>
#include <cstring>

#include <asio/ip/v6_only.hpp>

namespace reprise::netplay::detail {
namespace {

using asio::ip::udp;

/// Room for the one control message that is used: a header, and then an `in6_pktinfo`.
struct Control {
    alignas(std::max_align_t) std::array<char, 64> bytes{};
};

#ifdef _WIN32

using ControlHeader = WSACMSGHDR;
constexpr int report_option = IPV6_PKTINFO;
constexpr std::size_t info_offset = WSA_CMSG_LEN(0);
constexpr std::size_t control_bytes = WSA_CMSG_SPACE(sizeof(in6_pktinfo));

/// Gives the datagram's size.
std::size_t transfer(udp::socket& socket, bool sends, Endpoint& peer, std::span<char> bytes, Control& control,
                     asio::error_code& error) {
    const SOCKET handle = socket.native_handle();
    static const LPFN_WSARECVMSG receive = [handle] {
        GUID name = WSAID_WSARECVMSG;
        LPFN_WSARECVMSG found = nullptr;
        DWORD size = 0;
        WSAIoctl(handle, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name, &found, sizeof found, &size, nullptr,
                 nullptr);
        return found;
    }();
    WSABUF buffer{static_cast<ULONG>(bytes.size()), bytes.data()};
    WSAMSG message{peer.data(), static_cast<INT>(peer.size()), &buffer, 1, {control_bytes, control.bytes.data()}, 0};
    DWORD size = 0;
    if ((sends ? WSASendMsg(handle, &message, 0, &size, nullptr, nullptr)
               : receive(handle, &message, &size, nullptr, nullptr)) != 0)
        error.assign(WSAGetLastError(), asio::error::get_system_category());
    return size;
}

#else

using ControlHeader = cmsghdr;
constexpr int report_option = IPV6_RECVPKTINFO;
constexpr std::size_t info_offset = CMSG_LEN(0);
constexpr std::size_t control_bytes = CMSG_SPACE(sizeof(in6_pktinfo));

/// Gives the datagram's size.
std::size_t transfer(udp::socket& socket, bool sends, Endpoint& peer, std::span<char> bytes, Control& control,
                     asio::error_code& error) {
    iovec buffer{bytes.data(), bytes.size()};
    msghdr message{};
    message.msg_name = peer.data();
    message.msg_namelen = static_cast<socklen_t>(peer.size());
    message.msg_iov = &buffer;
    message.msg_iovlen = 1;
    message.msg_control = control.bytes.data();
    message.msg_controllen = control_bytes;
    const int handle = socket.native_handle();
    const ssize_t size = sends ? sendmsg(handle, &message, 0) : recvmsg(handle, &message, 0);
    if (size >= 0)
        return static_cast<std::size_t>(size);
    error.assign(errno, asio::error::get_system_category());
    return 0;
}

#endif

static_assert(control_bytes <= sizeof(Control));

Control control_for(const asio::ip::address_v6& own) {
    ControlHeader header{};
    header.cmsg_len = info_offset + sizeof(in6_pktinfo);
    header.cmsg_level = IPPROTO_IPV6;
    header.cmsg_type = IPV6_PKTINFO;
    const in6_pktinfo info{std::bit_cast<in6_addr>(own.to_bytes()), static_cast<unsigned>(own.scope_id())};
    Control control;
    std::memcpy(control.bytes.data(), &header, sizeof header);
    std::memcpy(&control.bytes[info_offset], &info, sizeof info);
    return control;
}

asio::ip::address_v6 own_address_in(const Control& control) {
    ControlHeader header{};
    in6_pktinfo info{};
    std::memcpy(&header, control.bytes.data(), sizeof header);
    std::memcpy(&info, &control.bytes[info_offset], sizeof info);
    if (header.cmsg_level != IPPROTO_IPV6 || header.cmsg_type != IPV6_PKTINFO)
        return {};
    asio::ip::address_v6 own(std::bit_cast<asio::ip::address_v6::bytes_type>(info.ipi6_addr));
    own.scope_id(own.is_link_local() ? info.ipi6_ifindex : 0);
    return own;
}

} // namespace

asio::error_code Socket::open(const Endpoint& wanted) {
    asio::error_code error;
    socket_.open(wanted.protocol(), error);
    if (is_dual_stack(wanted)) {
        if (!error)
            socket_.set_option(asio::ip::v6_only(false), error);
        if (error) {
            socket_.close(error);
            return open({udp::v4(), wanted.port()});
        }
        const int on = 1;
        setsockopt(socket_.native_handle(), IPPROTO_IPV6, report_option, reinterpret_cast<const char*>(&on), sizeof on);
    }
    if (!error)
        socket_.non_blocking(true, error);
    if (!error)
        socket_.bind(wanted, error);
    if (!error)
        local_ = socket_.local_endpoint(error);
    // A state transfer comes in bursts, which are more than some systems buffer by default.
    constexpr int buffer_bytes = 256 << 10;
    asio::error_code ignored;
    socket_.set_option(udp::socket::receive_buffer_size(buffer_bytes), ignored);
    socket_.set_option(udp::socket::send_buffer_size(buffer_bytes), ignored);
    return error;
}

bool Socket::send(const Route& route, std::string_view datagram) {
    Endpoint peer = route.peer;
    if (peer.protocol() != local_.protocol())
        peer.address(asio::ip::make_address_v6(asio::ip::v4_mapped, peer.address().to_v4()));
    asio::error_code error;
    if (route.own.is_unspecified()) {
        socket_.send_to(asio::buffer(datagram.data(), datagram.size()), peer, 0, error);
    } else {
        Control control = control_for(route.own);
        transfer(socket_, true, peer, {const_cast<char*>(datagram.data()), datagram.size()}, control, error);
    }
    return !error;
}

std::size_t Socket::receive(Route& route, std::span<char> buffer, asio::error_code& error) {
    route = {local_, {}};
    if (!is_dual_stack(local_))
        return socket_.receive_from(asio::buffer(buffer.data(), buffer.size()), route.peer, 0, error);
    Control control;
    const std::size_t size = transfer(socket_, false, route.peer, buffer, control, error);
    route.own = own_address_in(control);
    return size;
}

} // namespace reprise::netplay::detail
