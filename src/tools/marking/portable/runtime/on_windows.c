/* Linked into each program on Windows, where the linker sends it the calls of Sleep, system and
   srand. While a program is being marked it has no pauses, and starts no shell for `cls`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned long __stdcall SleepEx(unsigned long milliseconds, int may_be_woken);
int __real_system(const char *command);
void __real_srand(unsigned seed);

static void __stdcall pause_for(unsigned long milliseconds) {
    SleepEx(getenv("QIPAN_MARKING") ? 0 : milliseconds, 0);
}
void (__stdcall *__wrap___imp_Sleep)(unsigned long) = pause_for;

int __wrap_system(const char *command) {
    if (command && getenv("QIPAN_MARKING")) {
        if (!_stricmp(command, "cls")) return printf("\033[H\033[2J") < 0;
        if (!_strnicmp(command, "pause", 5)) return 0;
    }
    return __real_system(command);
}

void __wrap_srand(unsigned seed) { __real_srand(repeatable_seed(seed)); }
