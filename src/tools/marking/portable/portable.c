/* Linked into each program outside Windows. A student's own function of the same name wins. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define WEAK __attribute__((weak))

/* Pauses are for people, so there are none while a program is being marked. */
static int pause_for(long long microseconds) {
    struct timespec length = {microseconds / 1000000, microseconds % 1000000 * 1000};
    return getenv("QIPAN_MARKING") ? 0 : nanosleep(&length, NULL);
}
WEAK void Sleep(unsigned long milliseconds) { pause_for(milliseconds * 1000LL); }
WEAK unsigned sleep(unsigned seconds) { return pause_for(seconds * 1000000LL); }
WEAK int usleep(useconds_t microseconds) { return pause_for(microseconds); }

/* Clears the screen without starting a shell, and ignores the commands that only Windows has. */
WEAK int system(const char *command) {
    static const char *const ignored[] = {"pause", "color", "title", "mode", "chcp"};
    if (!command) return 1;
    if (!strcasecmp(command, "cls") || !strcmp(command, "clear")) return printf("\033[H\033[2J") < 0;
    for (int i = 0; i < 5; i++)
        if (!strncasecmp(command, ignored[i], strlen(ignored[i]))) return 0;
    int status = -1;
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127); /* execl returns only if it fails. */
    }
    if (child > 0) waitpid(child, &status, 0);
    return status;
}

/* As scanf, but a size follows the pointer for each %c, %s and %[. */
WEAK int scanf_s(const char *format, ...) {
    void *to[8] = {0};
    int count = 0;
    va_list rest;
    va_start(rest, format);
    for (const char *at = strchr(format, '%'); at && at[1] && count < 8; at = strchr(at + 2, '%')) {
        if (at[1] == '%' || at[1] == '*') continue;
        to[count++] = va_arg(rest, void *);
        if (strchr("cs[", at[1 + strspn(at + 1, "0123456789hl")])) va_arg(rest, unsigned);
    }
    va_end(rest);
    return scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7]);
}

WEAK char *gets_s(char *line, unsigned long room) {
    if (!fgets(line, room, stdin)) return NULL;
    line[strcspn(line, "\n")] = 0;
    return line;
}
