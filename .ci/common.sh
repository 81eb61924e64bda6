# Shared by the format and lint scripts. Sourcing it resolves FILE arguments and moves to the top of the project.

readonly LUA_TOOLS=(stylua=2.5.2 lua-language-server=3.17.1)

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
    for folder in runtime bindings scripts levels tests docs; do
      [[ ! -d $folder ]] || mapfile -t -O "${#all[@]}" all < <(find "$folder" -type f | sort)
    done
  fi
  mapfile -t files < <(printf '%s\n' "${all[@]}" | grep -E "$1")
}

# Puts a tool that Debian does not package on PATH, installing it from conda-forge the first time.
need_lua_tool() {
  command -v "$1" >/dev/null && return
  local versions="${LUA_TOOLS[*]}"
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/gait/${versions//[ =]/-}
  PATH=$PATH:$prefix/bin
  command -v "$1" >/dev/null && return
  if ! command -v micromamba >/dev/null; then
    echo "$1 is missing. Put these on PATH: ${LUA_TOOLS[*]}" >&2
    echo "Or install micromamba, and the next run gets them from conda-forge." >&2
    exit 2
  fi
  echo "Installing ${LUA_TOOLS[*]} in $prefix" >&2
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${LUA_TOOLS[@]}" >&2
}
