# Source this file for `cross_cargo`, which runs a cargo command for another target:
#
#   cross_cargo thumbv6m-none-eabi build --release
#
# It uses the target that `rustup target add` installed. Without that, it builds the standard
# library from the compiler's own version of its source, which it fetches if need be.
# shellcheck shell=bash

cross_cargo() {
    local target=$1 command=$2
    shift 2
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        cargo "$command" --target "$target" "$@"
        return
    fi
    local source crates=core
    source=$(rust_source) || return
    [[ $target == *-linux-* ]] && crates=std
    [[ $target == wasm32-* ]] && crates=std,panic_abort
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source \
        cargo "$command" --target "$target" "-Zbuild-std=$crates" "$@"
}

# Prints the folder of the standard library's source.
rust_source() {
    local library=lib/rustlib/src/rust/library version prefix
    version=$(rustc --version | cut -d' ' -f2)
    prefix=$(rustc --print sysroot)
    if [[ ! -d $prefix/$library ]]; then
        prefix=$HOME/rust-src
        if ! compgen -G "$prefix/conda-meta/rust-src-$version-*" >/dev/null; then
            if ! command -v micromamba >/dev/null; then
                echo "error: the target is missing: add it with 'rustup target add'" >&2
                return 1
            fi
            micromamba create -qy -p "$prefix" -c conda-forge "rust-src=$version" >&2 || return
        fi
    fi
    echo "$prefix/$library"
}
