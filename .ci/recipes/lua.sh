package=lua5.4
inputs=("$ci/../bindings/lua/wrapped_calls.txt")

install_headers() {
  headers . src/{lua.h,luaconf.h,lauxlib.h,lualib.h}
  # Debian's patch wants it for the path of C modules, which Gait never loads.
  echo '#define DEB_HOST_MULTIARCH ""' >"$prefix/include/lua5.4-deb-multiarch.h"
}

# Each wrapped call is renamed in every file but the one that defines it, as GNU ld's --wrap does on Linux.
build() {
  local file name definer
  for file in src/*.c; do
    [[ ! $file =~ /(lua|luac|linit|loadlib)\.c ]] || continue
    while read -r name definer; do
      [[ src/$definer == "$file" ]] || echo "#define $name __wrap_$name"
    done <"${inputs[0]}" >"$scratch/${file#src/}"
    echo "#include \"$PWD/$file\"" >>"$scratch/${file#src/}"
  done
  flags=(-DLUA_COMPAT_5_3) # as Debian builds it
  [[ $platform != macos ]] || flags+=(-DLUA_USE_POSIX)
  # Lua takes Windows for C89, and would then read and write hexadecimal numbers with lesser code of its own.
  [[ $platform != windows ]] || flags+=('-Dlua_strx2number=strtod' '-Dlua_number2strx(L,...)=snprintf(__VA_ARGS__)')
  compile "$scratch"/*.c
  archive lua
}
