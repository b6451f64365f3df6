// Prints where the library failed. With an argument it sets no handler.

#include <stdio.h>

#include "rastrum.h"

void fail(void);

static void report(const char *file, size_t file_len, uint32_t line) {
    printf("%.*s:%u\n", (int)file_len, file, (unsigned)line);
    fflush(stdout);
}

int main(int count, char **arguments) {
    (void)arguments;
    if (count == 1) rastrum_set_panic_handler(report);
    fail();
    return 0;
}
