# What the scripts here share. They source it from the project's root.
# shellcheck shell=bash

source examples/cross.sh

fail() {
    echo "error: $*" >&2
    exit 1
}

# Installs those of the Debian packages that are missing.
need_packages() (
    [[ -n $(missing_packages "$@") ]] || return 0
    # The parts of .ci/run take turns, and another may have installed these in the meantime.
    exec 9<.ci/tools.sh
    flock 9
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    apt-get -qq update 9<&-
    # Indexing manual pages would take longer than unpacking.
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        -o 'DPkg::Options::=--path-exclude=/usr/share/man/*' \
        install --no-install-recommends "${missing[@]}" >/dev/null 9<&-
)

missing_packages() {
    local package
    for package in "$@"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            echo "$package"
    done
}

# Writes the workspace's profile of this name to a file for cargo's --config, and prints its path.
# A build outside the workspace needs it to reuse the dependencies that the workspace has compiled.
profile_file() {
    local file=$PWD/target/profile-$1.toml
    mkdir -p target
    awk -v start="[profile.$1" '/^\[/ { inside = index($0, start) == 1 } inside' Cargo.toml >"$file"
    echo "$file"
}

# Builds targets of the workspace on the dependencies that `cargo test --workspace` has compiled.
# Only with an example among the targets do they get the same features.
build_beside_tests() {
    cargo build --workspace --example picking "$@"
}

# Runs a cargo build with clippy as the compiler of the workspace's own crates.
# Where the dependencies are built anyway, that spares checking them all again.
# Clippy optimises less, so time nothing that it builds.
linting() {
    RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings "$@"
}

# Sets RASTRUM to a release build of the command, unless it names one already.
need_rastrum() {
    [[ -z ${RASTRUM-} ]] || return 0
    cargo build --release --package rastrum
    RASTRUM=$(realpath "${CARGO_TARGET_DIR:-target}/release/rastrum")
    export RASTRUM
}
