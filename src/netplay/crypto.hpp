#pragma once

#include <array>
#include <optional>

#include <reprise/core/diagnostics.hpp>

// The handshake and the encryption of packets. docs/netplay.md has the layouts.
namespace reprise::netplay::detail {

using namespace reprise::detail;

using Key = std::array<unsigned char, 32>;

inline constexpr std::uint8_t protocol_version = 2;

/// A packet's first byte.
enum class PacketKind : char { hello = 'H', answer = 'A', sealed = 'S' };

/// Starts libsodium and stretches the user's key. Without one it is a constant that everybody knows.
[[nodiscard]] Result<Key> derive_secret(std::string_view key);

struct KeyPair {
    Key public_key{};
    Key secret_key{};

    [[nodiscard]] static KeyPair random();
};

/// A guest's hello or a host's answer. Both have the same size, so that a hello with a forged address cannot amplify
/// traffic. The layout is the same in every version of the protocol, so that versions can tell each other apart.
struct Greeting {
    enum class Verdict : std::uint8_t { accepted, other_protocol, wrong_key };

    PacketKind kind = PacketKind::hello;
    std::uint8_t version = protocol_version;
    bool has_key = false;
    Verdict verdict = Verdict::accepted;
    Key guest{};
    Key host{};

    /// `signature` is null in a refusal, which must tell a stranger nothing about the key.
    [[nodiscard]] std::string write(const Key* signature) const;
    [[nodiscard]] static std::optional<Greeting> read(std::string_view bytes);
    /// Precondition: `read` accepts the bytes.
    [[nodiscard]] static bool is_signed(std::string_view bytes, const Key& secret);
};

/// The keys of one connection, one for each direction.
class Cipher {
public:
    /// Fails for a degenerate public key.
    [[nodiscard]] static std::optional<Cipher> agree(const KeyPair& own, const Key& other, bool is_host);

    /// Appends `plain`, encrypted, to the header in `packet`. A number must never be used twice.
    void seal(std::uint64_t number, std::string_view plain, std::string& packet) const;
    [[nodiscard]] bool open(std::uint64_t number, std::string_view header, std::string_view sealed,
                            std::string& plain) const;

private:
    Key receiving_{};
    Key sending_{};
};

[[nodiscard]] std::string random_ticket();
/// Takes the same time wherever they differ. An empty ticket matches none.
[[nodiscard]] bool same_ticket(std::string_view left, std::string_view right);

} // namespace reprise::netplay::detail
