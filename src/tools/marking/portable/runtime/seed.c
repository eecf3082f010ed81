/* While a program is being marked, a seed from the clock is replaced by a fixed one. Its runs can
   then be compared with each other, and it gets the same marks every time. */
#include <stdlib.h>
#include <sys/time.h>

static unsigned repeatable_seed(unsigned seed) {
    /* Each call gets a later second, since a program may seed again until a square is free. */
    static unsigned next_second = 1700000000;
    struct timeval now;
    gettimeofday(&now, NULL);
    int is_from_clock = (unsigned)now.tv_sec - seed <= 1;
    return is_from_clock && getenv("QIPAN_MARKING") ? next_second++ : seed;
}
