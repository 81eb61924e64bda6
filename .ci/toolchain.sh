# The compilers for each platform, and the cache that holds what Debian does not package.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/gait
EMSCRIPTEN_VERSION=4.0.9 ZIG_VERSION=0.15.2

# need_from_conda PROGRAM PACKAGE VERSION: puts it at the end of PATH, installing it the first time.
need_from_conda() {
  local prefix=$CACHE/$2-$3
  PATH=$PATH:$prefix/bin
  mkdir -p "$CACHE"
  (
    flock 9
    ! command -v "$1" >/dev/null || exit 0
    if ! command -v micromamba >/dev/null; then
      echo "$2 is missing. Put version $3 on PATH, or install micromamba and the next run gets it from conda-forge." >&2
      exit 2
    fi
    echo "Installing $2 $3 with micromamba in $prefix" >&2
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$2=$3" >&2
  ) 9>"$CACHE/conda.lock"
}

# use_toolchain PLATFORM: sets CC, CXX and AR, and `library_flags` for compiling its dependencies.
use_toolchain() {
  local ci
  ci=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)
  library_flags=(-O2 -DNDEBUG -ffp-contract=off -w)
  case $1 in
  windows)
    "$ci/install" windows
    CC=x86_64-w64-mingw32-gcc-posix CXX=x86_64-w64-mingw32-g++-posix AR=x86_64-w64-mingw32-gcc-ar-posix
    # MinGW's printf and strtod give the digits that Linux does, and this longjmp does not unwind the stack.
    library_flags+=(-D__USE_MINGW_ANSI_STDIO=1 -D__USE_MINGW_SETJMP_NON_SEH)
    ;;
  macos)
    need_from_conda zig zig "$ZIG_VERSION"
    local target=${MACOS_CPU:-aarch64}-macos
    CC="zig cc -target $target" CXX="zig c++ -target $target" AR="zig ar"
    export ZIG_GLOBAL_CACHE_DIR=$CACHE/zig-cache ZIG_LOCAL_CACHE_DIR=$CACHE/zig-cache
    ;;
  web)
    need_from_conda emcc emscripten "$EMSCRIPTEN_VERSION"
    CC=$ci/emcc CXX=$ci/emcc AR=$(em-config LLVM_ROOT)/llvm-ar
    EMCC_CLANG="$(em-config LLVM_ROOT)/clang $(emcc --cflags -sSUPPORT_LONGJMP=wasm)"
    export EMCC_CLANG
    library_flags+=(-fno-exceptions)
    ;;
  *)
    echo "no platform '$1'; the choices are linux, windows, macos and web" >&2
    exit 2
    ;;
  esac
  export CC CXX AR
}
