# What `run` and `run-opengl` share. They source it from this folder.
# shellcheck shell=bash

source ../cross.sh

fail() {
    echo "error: $*" >&2
    exit 1
}

firmware=${OVMF:-/usr/share/ovmf/OVMF.fd}
command -v qemu-system-x86_64 >/dev/null || fail "qemu-system-x86_64 is not installed"
[[ -f $firmware ]] || fail "there is no $firmware: install OVMF, or set OVMF to its path"
firmware=$(realpath "$firmware")

built=$(realpath -m "${CARGO_TARGET_DIR:-target}")

check_no_vector_registers() {
    local code
    code=$(objdump --disassemble --no-show-raw-insn "$1")
    grep -q hlt <<<"$code" || fail "objdump did not disassemble $1"
    if grep -E '%([xyz]?mm[0-9]|st\b)' <<<"$code"; then
        fail "$1 uses vector or floating-point registers"
    fi
}

# What QEMU's monitor is told, once the kernel has written a line or two minutes have passed.
commands() {
    for _ in {1..600}; do
        [[ $(wc -l <console.txt) == 0 && ! -e stopped ]] || break
        sleep 0.2
    done
    printf '%s\n' "screendump screen.ppm" "screendump screen.png -f png" quit
}

# Boots a program, and checks how it drew, and that the screen has the bytes that the host's writes.
boot() (
    local program=$1 way=$2 host=$3 report
    rm -rf "$built/kernel-boot"
    mkdir -p "$built/kernel-boot/esp/EFI/BOOT"
    cd "$built/kernel-boot" || exit
    cp "$program" esp/EFI/BOOT/BOOTX64.EFI
    touch console.txt
    commands | {
        trap 'touch stopped' EXIT
        qemu-system-x86_64 -cpu max -bios "$firmware" -drive format=raw,file=fat:rw:esp -nic none -no-reboot \
            -display none -serial file:firmware.txt -debugcon file:console.txt -monitor stdio >monitor.txt
    }
    report=$(<console.txt)
    [[ $report =~ ^drawn\ ([0-9]+)\ ([0-9]+)\ "$way"$ ]] || fail "the kernel said: ${report:-nothing}"
    "$host" "${BASH_REMATCH[@]:1}" >host.ppm
    cmp host.ppm screen.ppm || fail "the screen differs from the host's picture; both are in $PWD"
    echo "$report, the same bytes as the host: $PWD/screen.png"
)
