# Installs what is missing. The other scripts source this, from the top of the checkout.
# Whatever needs no root goes into .tools.

TOOLS=$PWD/.tools
NODE_MAJOR=26
MEDIAMTX_VERSION=1.17.1
SAMPLE=$TOOLS/vtest.avi
SAMPLE_SHA256=45cddc9490be69345cbdab64ca583be65987e864ca408038e648db99e10516cf
export PATH=$TOOLS/bin:$TOOLS/node/bin:$PATH
mkdir -p "$TOOLS/bin"

say() { echo "==> $*" >&2; }
fail() { echo "error: $*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# from_system DEBIAN_PACKAGE [NAME_IN_HOMEBREW_AND_FEDORA]
from_system() {
    if has apt-get; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
            --no-install-recommends "$1" >/dev/null
    elif has brew; then
        brew install "${2:-$1}"
    elif has dnf; then
        as_root dnf install -y -q "${2:-$1}"
    else
        return 1
    fi
}

# from_conda FOLDER PACKAGE
from_conda() {
    has micromamba && micromamba create -q -y -p "$TOOLS/$1" -c conda-forge "$2" >/dev/null
}

download() {
    has curl || { from_system ca-certificates && from_system curl; } >&2
    curl -fsSL --connect-timeout 15 "$1"
}

# platform NAME_FOR_X86_64: prints, for example, linux-arm64.
platform() {
    case $(uname -m) in x86_64) local cpu=$1 ;; *) local cpu=arm64 ;; esac
    echo "$(uname -s | tr '[:upper:]' '[:lower:]')-$cpu"
}

need_uv() {
    has uv && return
    say "Installing uv"
    python3 -m pip install -q --upgrade --target "$TOOLS/uv" uv 2>/dev/null ||
        from_conda uv uv ||
        download https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL=$TOOLS/uv/bin sh ||
        fail "uv could not be installed; see https://docs.astral.sh/uv/"
    ln -sf "$TOOLS/uv/bin/uv" "$TOOLS/bin/uv"
}

need_python() {
    local version
    version=$(cat .python-version)
    uv python find "$version" >/dev/null 2>&1 && return
    say "Installing Python $version"
    if from_conda python "python=$version"; then
        ln -sf "$TOOLS/python/bin/python$version" "$TOOLS/bin/"
    else
        uv python install "$version" || fail "install Python $version, and run this again"
    fi
}

need_node() {
    has node && has npm && [ "$(node -p 'parseInt(process.versions.node)')" -ge $NODE_MAJOR ] && return
    say "Installing Node.js $NODE_MAJOR, to build the dashboard"
    hash -r
    from_conda node "nodejs=$NODE_MAJOR" && return
    local folder=https://nodejs.org/dist/latest-v$NODE_MAJOR.x archive
    archive=$(download $folder/SHASUMS256.txt | grep -o "node-.*-$(platform x64).tar.gz") ||
        fail "Node.js $NODE_MAJOR could not be downloaded; install it, and run this again"
    mkdir -p "$TOOLS/node"
    download "$folder/$archive" | tar xz --strip-components=1 -C "$TOOLS/node"
    # A bare Linux lacks this library of Node's.
    node --version >/dev/null 2>&1 || from_system libatomic1 libatomic
}

need_redis() {
    { redis-server --version || valkey-server --version; } 2>/dev/null | grep -qv ' v=[1-6]\.' && return
    say "Installing Redis"
    # conda-forge comes first: it needs no root, and starts no system service.
    if from_conda redis redis-server; then
        ln -sf "$TOOLS"/redis/bin/redis-{server,cli} "$TOOLS/bin/"
    else
        from_system redis-server valkey || fail "install Redis 7 or Valkey, and run this again"
    fi
}

# Gives false if Valkey cannot be had.
need_valkey() {
    has valkey-server && return
    say "Installing Valkey"
    from_conda valkey valkey-server && ln -sf "$TOOLS/valkey/bin/valkey-server" "$TOOLS/bin/"
}

# Gives false if Caddy cannot be had. The system's package would start a public web server.
need_caddy() {
    has caddy && return
    say "Installing Caddy"
    from_conda caddy caddy && ln -sf "$TOOLS/caddy/bin/caddy" "$TOOLS/bin/"
}

# need_packages [UV_SYNC_OPTION...]
need_packages() {
    need_uv
    need_python
    need_node
    say "Checking the Python packages and the dashboard's build"
    # uv would build again next time, had the build made this folder or saved npm's lock file.
    mkdir -p service/crowdgauge/api/static
    npm_config_save=false uv sync --inexact "$@"
    export PATH=$PWD/.venv/bin:$PATH
}

# need COMMAND: from the system's package of the same name.
need() {
    has "$1" && return
    say "Installing $1"
    from_system "$1" || fail "install $1, and run this again"
}

need_rtsp_server() {
    has mediamtx && return
    say "Installing MediaMTX, an RTSP server"
    if from_conda mediamtx mediamtx; then
        ln -sf "$TOOLS/mediamtx/bin/mediamtx" "$TOOLS/bin/"
    else
        local name=mediamtx_v${MEDIAMTX_VERSION}_$(platform amd64 | tr - _).tar.gz
        download "https://github.com/bluenviron/mediamtx/releases/download/v$MEDIAMTX_VERSION/$name" |
            tar xz -C "$TOOLS/bin" mediamtx
    fi
}

sample_from_debian() (
    has apt-get && cd "$(mktemp -d)" || return
    trap 'rm -rf "$PWD"' EXIT
    # With package lists of its own, apt needs no root, even where it has never run.
    local apt=(apt-get -qq -o Dir::State::Lists="$PWD" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
    mkdir partial
    { "${apt[@]}" update; "${apt[@]}" download opencv-doc; } >/dev/null 2>&1 &&
        dpkg-deb --fsys-tarfile opencv-doc_*.deb | tar xO --wildcards '*/examples/data/vtest.avi'
)

sample_from_opencv() {
    download https://raw.githubusercontent.com/opencv/opencv/4.x/samples/data/vtest.avi
}

# Gives false if the clip cannot be had.
need_sample() {
    [ -f "$SAMPLE" ] && return
    say "Fetching the sample clip, OpenCV's vtest.avi"
    local source
    for source in sample_from_debian sample_from_opencv; do
        $source >"$SAMPLE.partial" 2>/dev/null || true
        if { sha256sum || shasum -a 256; } <"$SAMPLE.partial" 2>/dev/null | grep -q $SAMPLE_SHA256; then
            mv "$SAMPLE.partial" "$SAMPLE"
            return
        fi
    done
    rm "$SAMPLE.partial"
    return 1
}
