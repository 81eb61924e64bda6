package=jansson

install_headers() {
  headers . src/jansson.h
  sed -e 's/@json_inline@/inline/' -e 's/@json_have_[a-z_]*@/1/' src/jansson_config.h.in >"$prefix/include/jansson_config.h"
}

build() {
  printf "#define HAVE_%s 1\n" STDINT_H UNISTD_H ATOMIC_BUILTINS >"$scratch/jansson_private_config.h"
  flags=(-I"$scratch" -DHAVE_CONFIG_H)
  compile src/*.c
  archive jansson
}
