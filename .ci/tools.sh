# What the scripts here share. They source it from the project's root.
# shellcheck shell=bash

source examples/cross.sh

fail() {
    echo "error: $*" >&2
    exit 1
}

# Installs those of the Debian packages that are missing.
need_packages() {
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    # The parts of .ci/run take turns.
    flock .ci/tools.sh apt-get -qq update
    # Indexing manual pages would take longer than unpacking.
    DEBIAN_FRONTEND=noninteractive flock .ci/tools.sh apt-get -qq -o DPkg::Lock::Timeout=300 \
        -o 'DPkg::Options::=--path-exclude=/usr/share/man/*' \
        install --no-install-recommends "${missing[@]}" >/dev/null
}

# Sets RASTRUM to a release build of the command, unless it names one already.
need_rastrum() {
    [[ -z ${RASTRUM-} ]] || return 0
    cargo build --release --package rastrum
    RASTRUM=$(realpath "${CARGO_TARGET_DIR:-target}/release/rastrum")
    export RASTRUM
}
