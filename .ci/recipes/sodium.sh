package=libsodium

install_headers() {
  cd src/libsodium
  headers . include/sodium.h
  headers sodium include/sodium/*.h
  sed -e 's/@VERSION@/1.0/' -e 's/@SODIUM_LIBRARY_VERSION_M...R@/0/' -e 's/@SODIUM_LIBRARY_MINIMAL_DEF@//' \
    include/sodium/version.h.in >"$prefix/include/sodium/version.h"
  sed -i '1i #define SODIUM_STATIC 1' "$prefix/include/sodium/export.h"
}

# Only the portable code of what Gait calls. Starting would also choose the code for three things that it never does.
build() {
  printf 'int _crypto_%s_pick_best_implementation(void) { return 0; }\n' \
    pwhash_argon2 scalarmult_curve25519 stream_salsa20 >"$scratch/unused.c"
  flags=(-Iinclude/sodium -I"$prefix/include/sodium" -DSODIUM_STATIC=1 -DCONFIGURED=1 -DNATIVE_LITTLE_ENDIAN -DHAVE_TI_MODE
    -DHAVE_INLINE_ASM -fno-strict-aliasing -fno-strict-overflow)
  compile "$scratch/unused.c" sodium/{codecs,core,runtime,utils}.c randombytes/{,sysrandom/}*.c crypto_verify/sodium/*.c \
    crypto_aead/chacha20poly1305/sodium/*.c crypto_stream/chacha20/{,ref/}*.c crypto_onetimeauth/poly1305/{,donna/}*.c \
    crypto_generichash/*.c crypto_generichash/blake2b/ref/{*-ref,generichash_blake2b}.c
  archive sodium
}
