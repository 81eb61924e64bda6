#include "adapters/enet/seal.h"

#include <sodium.h>
#include <string.h>

#include "gait/base.h"

enum { COUNTER_BYTES = 8 };

_Static_assert(GAIT_SEAL_OVERHEAD == COUNTER_BYTES + crypto_aead_chacha20poly1305_IETF_ABYTES, "counter and tag");
_Static_assert(GAIT_KEY_BYTES == crypto_aead_chacha20poly1305_IETF_KEYBYTES, "the cipher's key");

bool gait_derive_key(gait_bytes secret, gait_shared_key *key, gait_error *error) {
    if (secret.size < GAIT_SHORTEST_SECRET) {
        return gait_fail(error, "a key needs at least %d characters, and this one has %u", GAIT_SHORTEST_SECRET,
                         secret.size);
    }
    if (sodium_init() < 0) {
        return gait_fail(error, "cannot start libsodium");
    }
    crypto_generichash(key->bytes, sizeof key->bytes, secret.data, secret.size, NULL, 0);
    key->is_set = true;
    return true;
}

static void derive_direction(const gait_shared_key *key, const gait_nonces *nonces, bool is_from_server,
                             uint8_t *derived) {
    uint8_t input[1 + sizeof *nonces] = {is_from_server};
    memcpy(input + 1, nonces, sizeof *nonces);
    crypto_generichash(derived, GAIT_KEY_BYTES, input, sizeof input, key->bytes, sizeof key->bytes);
}

gait_seal gait_begin_seal(const gait_shared_key *key, const gait_nonces *nonces, bool is_server) {
    gait_seal seal = {0};
    derive_direction(key, nonces, is_server, seal.sending_key);
    derive_direction(key, nonces, !is_server, seal.receiving_key);
    return seal;
}

void gait_seal_message(gait_seal *seal, gait_bytes message, uint8_t *sealed) {
    uint8_t nonce[crypto_aead_chacha20poly1305_IETF_NPUBBYTES] = {0};
    seal->sent++;
    for (int i = 0; i < COUNTER_BYTES; i++) {
        sealed[i] = nonce[i] = (uint8_t)(seal->sent >> 8 * i);
    }
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + COUNTER_BYTES, NULL, message.data, message.size, NULL, 0, NULL,
                                              nonce, seal->sending_key);
}

static bool is_first_sight(gait_seal *seal, uint64_t counter) {
    if (counter > seal->newest) {
        seal->seen = counter - seal->newest < GAIT_REPLAY_WINDOW ? seal->seen << (counter - seal->newest) : 0;
        seal->newest = counter;
    }
    const uint64_t age = seal->newest - counter;
    if (age >= GAIT_REPLAY_WINDOW || seal->seen >> age & 1) {
        return false;
    }
    seal->seen |= UINT64_C(1) << age;
    return true;
}

gait_opening gait_open_message(gait_seal *seal, gait_bytes sealed, uint8_t *message) {
    if (sealed.size < GAIT_SEAL_OVERHEAD) {
        return GAIT_FORGED;
    }
    uint8_t nonce[crypto_aead_chacha20poly1305_IETF_NPUBBYTES] = {0};
    uint64_t counter = 0;
    for (int i = 0; i < COUNTER_BYTES; i++) {
        nonce[i] = sealed.data[i];
        counter |= (uint64_t)nonce[i] << 8 * i;
    }
    if (crypto_aead_chacha20poly1305_ietf_decrypt(message, NULL, NULL, sealed.data + COUNTER_BYTES,
                                                  sealed.size - COUNTER_BYTES, NULL, 0, nonce,
                                                  seal->receiving_key) != 0) {
        return GAIT_FORGED;
    }
    return is_first_sight(seal, counter) ? GAIT_OPENED : GAIT_REPLAYED;
}
