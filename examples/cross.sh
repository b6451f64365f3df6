# Source this file for `cross_cargo`, which runs a cargo command for another target:
#
#   cross_cargo thumbv6m-none-eabi build --release
#
# It uses the target that `rustup target add` installed. Without that, it builds the standard
# library once for each compiler, into ~/.cache/rastrum, from the compiler's own version of its
# source, which it fetches if need be.
# shellcheck shell=bash

# A change to this file may change how they are built, so its checksum is in the name.
sysroots=${XDG_CACHE_HOME:-$HOME/.cache}/rastrum/sysroot-$(cksum <"${BASH_SOURCE[0]}" | cut -d' ' -f1)

cross_cargo() {
    local target=$1 command=$2 sysroot flags
    shift 2
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        cargo "$command" --target "$target" "$@"
        return
    fi
    sysroot=$sysroots/$(rustc --version | tr -cd '[:alnum:].')
    [[ -d $sysroot/lib/rustlib/$target/lib ]] || build_std "$target" "$sysroot" || return
    read -ra flags <<<"${RUSTFLAGS-}"
    # In this form, the path may hold spaces.
    CARGO_ENCODED_RUSTFLAGS=$(printf '%s\x1f' "${flags[@]}" --sysroot && echo "$sysroot") \
        cargo "$command" --target "$target" "$@"
}

# Builds a target's standard library into a sysroot. With -Zbuild-std alone, cargo would build it
# again for each workspace and profile, and for clippy.
build_std() {
    # Every bare-metal program here uses link-time optimisation, so `core` is left as bitcode.
    local target=$1 sysroot=$2 source crates=core lto=true
    local folder=$sysroot/lib/rustlib/$target
    source=$(rust_source) || return
    [[ $target == x86_64-* ]] && crates=core,alloc
    [[ $target == *-linux-* ]] && crates=std,panic_unwind,test lto=false
    [[ $target == wasm32-* ]] && crates=std,panic_abort lto=false
    mkdir -p "$folder/src"
    echo '#![no_std]' >"$folder/src/lib.rs"
    printf '%s\n' '[workspace]' '[package]' 'name = "empty"' 'edition = "2024"' \
        '[profile.release]' 'opt-level = 2' 'codegen-units = 1' "lto = $lto" >"$folder/Cargo.toml"
    # The caller's flags are for its program alone. The default features would add backtraces.
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source RUSTFLAGS='' \
        cargo build --quiet --release --target "$target" "-Zbuild-std=$crates" \
        -Zbuild-std-features=panic-unwind \
        --manifest-path "$folder/Cargo.toml" --target-dir "$folder/target" || return
    ln -sfn "target/$target/release/deps" "$folder/lib"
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
