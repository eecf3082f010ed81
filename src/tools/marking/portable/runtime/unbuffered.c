/* Linked into each program. On a pipe, its prompts would otherwise stay in a buffer. */
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void unbuffer(void) {
    if (getenv("QIPAN_UNBUFFERED")) setvbuf(stdout, NULL, _IONBF, 0);
}
