#include "netplay/crypto.hpp"

#include <cstring>

#include <sodium.h>

#include <reprise/core/hash.hpp>

namespace reprise::netplay::detail {
namespace {

constexpr std::string_view greeting_magic = "RPRS";
constexpr std::size_t greeting_keys_at = 8;
constexpr std::size_t greeting_body = greeting_keys_at + 2 * sizeof(Key);
constexpr std::size_t tag_bytes = crypto_aead_chacha20poly1305_IETF_ABYTES;

const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::array<unsigned char, tag_bytes> signature_of(std::string_view greeting, const Key& secret) {
    std::array<unsigned char, tag_bytes> tag{};
    crypto_generichash(tag.data(), tag.size(), unsigned_bytes(greeting), greeting_body, secret.data(), secret.size());
    return tag;
}

auto nonce_of(std::uint64_t number) {
    std::array<unsigned char, crypto_aead_chacha20poly1305_IETF_NPUBBYTES> nonce{};
    std::memcpy(nonce.data(), &number, sizeof number);
    return nonce;
}

} // namespace

Result<Key> derive_secret(std::string_view key) {
    constexpr std::string_view salt = "Reprise netplay1";
    static_assert(salt.size() == crypto_pwhash_SALTBYTES);
    constexpr unsigned passes = 3;
    constexpr std::size_t memory = 8U << 20U;
    Key secret{};
    if (sodium_init() < 0)
        return fail("libsodium cannot start");
    if (!key.empty() && crypto_pwhash(secret.data(), secret.size(), key.data(), key.size(), unsigned_bytes(salt),
                                      passes, memory, crypto_pwhash_ALG_ARGON2ID13) != 0)
        return fail("there is not enough memory to prepare the key");
    return secret;
}

KeyPair KeyPair::random() {
    KeyPair pair;
    crypto_kx_keypair(pair.public_key.data(), pair.secret_key.data());
    return pair;
}

std::string Greeting::write(const Key* signature) const {
    std::string bytes(1, static_cast<char>(kind));
    bytes += greeting_magic;
    bytes += {static_cast<char>(version), static_cast<char>(has_key), static_cast<char>(verdict)};
    bytes.append(guest.begin(), guest.end()).append(host.begin(), host.end());
    if (signature == nullptr)
        return bytes.append(tag_bytes, '\0');
    const auto tag = signature_of(bytes, *signature);
    return bytes.append(tag.begin(), tag.end());
}

std::optional<Greeting> Greeting::read(std::string_view bytes) {
    if (bytes.size() != greeting_body + tag_bytes || !bytes.substr(1).starts_with(greeting_magic))
        return {};
    Greeting greeting{static_cast<PacketKind>(bytes[0]), static_cast<std::uint8_t>(bytes[5]), bytes[6] != 0,
                      static_cast<Verdict>(bytes[7])};
    std::memcpy(greeting.guest.data(), &bytes[greeting_keys_at], sizeof(Key));
    std::memcpy(greeting.host.data(), &bytes[greeting_keys_at + sizeof(Key)], sizeof(Key));
    return greeting;
}

bool Greeting::is_signed(std::string_view bytes, const Key& secret) {
    return sodium_memcmp(signature_of(bytes, secret).data(), &bytes[greeting_body], tag_bytes) == 0;
}

std::optional<Cipher> Cipher::agree(const KeyPair& own, const Key& other, bool is_host) {
    Cipher cipher;
    const auto derive = is_host ? crypto_kx_server_session_keys : crypto_kx_client_session_keys;
    if (derive(cipher.receiving_.data(), cipher.sending_.data(), own.public_key.data(), own.secret_key.data(),
               other.data()) != 0)
        return {};
    return cipher;
}

void Cipher::seal(std::uint64_t number, std::string_view plain, std::string& packet) const {
    const std::size_t header = packet.size();
    packet.resize(header + plain.size() + tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(reinterpret_cast<unsigned char*>(&packet[header]), nullptr,
                                              unsigned_bytes(plain), plain.size(), unsigned_bytes(packet), header,
                                              nullptr, nonce_of(number).data(), sending_.data());
}

bool Cipher::open(std::uint64_t number, std::string_view header, std::string_view sealed, std::string& plain) const {
    if (sealed.size() < tag_bytes)
        return false;
    plain.resize(sealed.size() - tag_bytes);
    return crypto_aead_chacha20poly1305_ietf_decrypt(reinterpret_cast<unsigned char*>(plain.data()), nullptr, nullptr,
                                                     unsigned_bytes(sealed), sealed.size(), unsigned_bytes(header),
                                                     header.size(), nonce_of(number).data(), receiving_.data()) == 0;
}

std::string random_ticket() {
    std::array<std::uint64_t, 2> words{};
    randombytes_buf(words.data(), sizeof words);
    return to_hex(words[0]) + to_hex(words[1]);
}

bool same_ticket(std::string_view left, std::string_view right) {
    return !left.empty() && left.size() == right.size() && sodium_memcmp(left.data(), right.data(), left.size()) == 0;
}

} // namespace reprise::netplay::detail
