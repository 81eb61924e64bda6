# What builds and tests the ES module. Source .ci/common.sh first.

readonly NODE_PACKAGES=(typescript@5.9.3 three@0.188.0 @types/three@0.188.0 playwright-core@1.64.1)
readonly TSC_OPTIONS=(--strict --target es2022 --module nodenext --lib es2022,dom)
NODE_TOOLS=$CACHE/module-tools-$(cksum <<<"${NODE_PACKAGES[*]}" | cut -d ' ' -f 1)

# Installs them outside the project the first time, and puts tsc on PATH.
need_node_tools() {
  PATH=$NODE_TOOLS/node_modules/.bin:$PATH
  mkdir -p "$CACHE"
  (
    flock 9
    [[ ! -f $NODE_TOOLS/installed ]] || exit 0
    echo "Installing ${NODE_PACKAGES[*]} with npm in $NODE_TOOLS" >&2
    command -v npm >/dev/null || .ci/install npm
    npm install --loglevel error --no-audit --no-fund --ignore-scripts --prefix "$NODE_TOOLS" \
      "${NODE_PACKAGES[@]}" >/dev/null
    touch "$NODE_TOOLS/installed"
  ) 9>"$CACHE/npm.lock"
}
