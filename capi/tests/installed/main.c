// A user's program, built against the installed library. It prints the library's version.

#include <math.h>
#include <rastrum.h>
#include <stdio.h>

int main(int count, char **arguments) {
    (void)arguments;
    uint8_t pixel[4] __attribute__((aligned(4))) = {0};
    const RastrumTarget target = {.size = sizeof target, .width = 1, .height = 1, .colour = {pixel, 4, 0}};
    // The compiler cannot work these out, so the program needs a `sqrt` and an `fmod`.
    const RastrumClear red = {.size = sizeof red, .colour = {(float)sqrt(fmod(count, 2))}};
    const uint32_t version = rastrum_version();
    if (rastrum_clear(&target, &red) || pixel[0] != 255 || version != RASTRUM_VERSION) return 1;
    printf("%u.%u.%u\n", version / 10000, version / 100 % 100, version % 100);
    return 0;
}
