/* The lock of a line: the start of the SHA-256 of its text (FIPS 180-4). */
#include "translation_file.h"

#include <stdio.h>
#include <string.h>

/* The fractions of the cube roots of the first 64 primes, and of the square roots of 8. */
static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};
static const uint32_t first_state[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                        0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

static uint32_t rotate(uint32_t word, int bits)
{
    return word >> bits | word << (32 - bits);
}

static void digest_block(uint32_t state[8], uint32_t words[64])
{
    for (int i = 16; i < 64; i++) {
        uint32_t early = words[i - 15], late = words[i - 2];
        words[i] = words[i - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                   words[i - 7] + (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
    uint32_t v[8];
    memcpy(v, state, sizeof v);
    for (int i = 0; i < 64; i++) {
        uint32_t first = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                         ((v[4] & v[5]) ^ (~v[4] & v[6])) + round_constants[i] + words[i];
        uint32_t second = (rotate(v[0], 2) ^ rotate(v[0], 13) ^ rotate(v[0], 22)) +
                          ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        memmove(v + 1, v, 7 * sizeof *v);
        v[4] += first;
        v[0] = first + second;
    }
    for (int i = 0; i < 8; i++)
        state[i] += v[i];
}

cq_lock cq_lock_of(const char *text)
{
    uint32_t state[8];
    memcpy(state, first_state, sizeof state);
    size_t length = strlen(text), padded = (length + 8) / 64 * 64 + 64;
    for (size_t start = 0; start < padded; start += 64) {
        uint32_t words[64] = {0};
        for (size_t i = 0; i < 64 && start + i <= length; i++) {
            uint32_t byte = start + i < length ? (unsigned char)text[start + i] : 0x80;
            words[i / 4] |= byte << (24 - i % 4 * 8);
        }
        if (start + 64 == padded) {
            words[14] = (uint32_t)(length >> 29);
            words[15] = (uint32_t)(length << 3);
        }
        digest_block(state, words);
    }
    cq_lock lock;
    snprintf(lock.digits, sizeof lock.digits, "%08lx", (unsigned long)state[0]);
    return lock;
}

static bool reads_as_number(const char *digits)
{
    const char *end = digits + strspn(digits, "0123456789");
    return !*end || (*end == 'e' && end > digits && !end[1 + strspn(end + 1, "0123456789")]);
}

bool cq_lock_fits(const char *written, const char *text)
{
    cq_lock lock = cq_lock_of(text);
    if (strlen(written) == 8 && strspn(written, "0123456789abcdefABCDEF") == 8)
        return cq_same_name(written, lock.digits);
    /* A spreadsheet saves 00123456 as 123456, and 12345e67 as 1.23E+71. */
    return *written && reads_as_number(lock.digits);
}
