# Shared by the format and lint scripts. Sourcing it resolves FILE arguments and moves to the top of the project.

readonly STYLUA_VERSION=2.5.2 LANGUAGE_SERVER_VERSION=3.17.1 BIOME_VERSION=2.3.8
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
named_files=()
for argument; do
  [[ $argument == --* ]] || named_files+=("$(realpath -e --relative-base="$root" "$argument")")
done
cd "$root"

# select_files REGEX: sets `files` to the matching ones among those named, or in the whole project if none was.
select_files() {
  local all=("${named_files[@]}") folder
  if ((${#all[@]} == 0)); then
    all=(premake5.lua)
    for folder in runtime bindings scripts levels tests docs .ci; do
      [[ ! -d $folder ]] || mapfile -t -O "${#all[@]}" all < <(find "$folder" -type f | sort)
    done
  fi
  mapfile -t files < <(printf '%s\n' "${all[@]}" | grep -E "$1")
}

# need_from_npm PROGRAM PACKAGE VERSION
need_from_npm() {
  local prefix=$CACHE/$1-$3
  PATH=$prefix/node_modules/.bin:$PATH
  # `make check` starts the formatter and the linter together, and both need Biome.
  mkdir -p "$CACHE"
  (
    flock 9
    [[ ! -x $prefix/node_modules/.bin/$1 ]] || exit 0
    echo "Installing $1 $3 with npm in $prefix" >&2
    command -v npm >/dev/null || .ci/install npm
    npm install --loglevel error --no-audit --no-fund --ignore-scripts --prefix "$prefix" "$2@$3" >/dev/null
  ) 9>"$CACHE/npm.lock"
}

# Debian packages none of the next three tools. Each function puts one on PATH, installing it the first time.

# conda-forge's build reads only Lua 5.1, so this takes the one that StyLua's authors publish on npm.
need_stylua() {
  stylua --syntax Lua54 - </dev/null &>/dev/null || need_from_npm stylua @johnnymorganz/stylua-bin "$STYLUA_VERSION"
}

# Its rules change between versions, so no other will do.
need_biome() {
  [[ $(biome --version 2>/dev/null) == *" $BIOME_VERSION" ]] || need_from_npm biome @biomejs/biome "$BIOME_VERSION"
}

need_language_server() {
  need_from_conda lua-language-server lua-language-server "$LANGUAGE_SERVER_VERSION"
}
