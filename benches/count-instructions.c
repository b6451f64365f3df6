// A plugin for QEMU 7 that prints how many instructions a program has run, on all its threads.
#include <inttypes.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>

// QEMU's packages have no header for plugins.
struct block;
size_t qemu_plugin_tb_n_insns(const struct block *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t id, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned cpu, void *), int flags,
                                          void *);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*)(uint64_t id, void *), void *);

int qemu_plugin_version = 1;

static _Atomic uint64_t total;

static void count(unsigned cpu, void *instructions) { total += (uintptr_t)instructions; }

static void watch(uint64_t id, struct block *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, count, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void report(uint64_t id, void *unused) { fprintf(stderr, "%" PRIu64 "\n", total); }

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, watch);
    qemu_plugin_register_atexit_cb(id, report, NULL);
    return 0;
}
