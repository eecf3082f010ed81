/* Windows' console calls, as ANSI escape sequences. include/windows.h gives them their names. */

enum { CONSOLE_WIDTH = 120, GREY_ON_BLACK = 7, REVERSE_VIDEO = 0x4000 };
int qipan_cursor_x, qipan_cursor_y, qipan_colours = GREY_ON_BLACK;

void qipan_move_cursor(int x, int y) {
    qipan_cursor_x = x;
    qipan_cursor_y = y;
    printf("\033[%d;%dH", y + 1, x + 1);
}

/* Windows and ANSI count red and blue the other way round. */
static int ansi_colour(int bits) { return (bits & 10) | (bits & 1) << 2 | (bits & 4) >> 2; }

void qipan_set_colours(int colours) {
    int foreground = colours & 15, background = colours >> 4 & 15;
    qipan_colours = colours;
    printf("\033[0");
    if (foreground != GREY_ON_BLACK) printf(";38;5;%d", ansi_colour(foreground));
    if (background != 0) printf(";48;5;%d", ansi_colour(background));
    printf(colours & REVERSE_VIDEO ? ";7m" : "m");
}

/* ESC 7 and ESC 8 save and restore the cursor, which the next two calls do not move. */
void qipan_print_at(const char *text, unsigned length, int x, int y) {
    printf("\0337\033[%d;%dH%.*s\0338", y + 1, x + 1, (int)length, text);
}

void qipan_fill(int character, unsigned count, int x, int y) {
    printf("\0337\033[%d;%dH", y + 1, x + 1);
    if (character == ' ' && count > 10 * CONSOLE_WIDTH) {
        /* So many blanks are meant to clear the screen. */
        printf(x == 0 && y == 0 ? "\033[2J" : "\033[J");
    } else {
        for (unsigned i = 0; i < count && i < 50 * CONSOLE_WIDTH; i++) {
            if (i > 0 && (x + i) % CONSOLE_WIDTH == 0) putchar('\n');
            putchar(character);
        }
    }
    printf("\0338");
}

/* Only ASCII is kept, since the rest of the output may be in either GBK or UTF-8. */
void qipan_print_wide(const wchar_t *text) {
    for (; text && *text; text++) putchar(*text < 128 ? *text : '?');
}

/* Fills a SYSTEMTIME. */
void qipan_local_time(unsigned short fields[8]) {
    struct timespec now;
    struct tm t;
    clock_gettime(CLOCK_REALTIME, &now);
    localtime_r(&now.tv_sec, &t);
    int values[8] = {t.tm_year + 1900, t.tm_mon + 1, t.tm_wday, t.tm_mday,
                     t.tm_hour, t.tm_min, t.tm_sec, now.tv_nsec / 1000000};
    for (int i = 0; i < 8; i++) fields[i] = values[i];
}
