/* Microsoft's C library, where it has more than Unix's or behaves differently. */

/* Pauses are for people, so there are none while a program is being marked. Other threads than the
   first keep theirs, or a thread that shows a clock would print without end. */
static pthread_t first_thread;
__attribute__((constructor)) static void note_first_thread(void) { first_thread = pthread_self(); }

WEAK int nanosleep(const struct timespec *length, struct timespec *left) {
    if (is_being_marked() && pthread_equal(pthread_self(), first_thread)) return 0;
    return ORIGINAL(nanosleep)(length, left);
}

static int pause_for(long long microseconds) {
    struct timespec length = {microseconds / 1000000, microseconds % 1000000 * 1000};
    return nanosleep(&length, NULL);
}
WEAK void Sleep(unsigned milliseconds) { pause_for(milliseconds * 1000LL); }
WEAK void _sleep(unsigned milliseconds) { pause_for(milliseconds * 1000LL); }
WEAK unsigned sleep(unsigned seconds) { return pause_for(seconds * 1000000LL); }
WEAK int usleep(useconds_t microseconds) { return pause_for(microseconds); }

WEAK unsigned GetTickCount(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* For C programs that call these without including windows.h. */
WEAK int SetConsoleOutputCP(unsigned page) { return 1; }
WEAK int SetConsoleCP(unsigned page) { return 1; }

/* Microsoft's linear congruential generator, which gives 0 to 32767. */
static unsigned random_state = 1;
WEAK void srand(unsigned seed) { random_state = repeatable_seed(seed); }
WEAK int rand(void) {
    random_state = random_state * 214013 + 2531011;
    return random_state >> 16 & 0x7fff;
}

static int starts_with(const char *text, const char *word) {
    return !strncasecmp(text, word, strlen(word));
}

/* Whether a command only pauses, or sets up Windows' console. */
static int is_ignored(const char *command) {
    static const char *const ignored[] = {"pause", "sleep", "timeout", "color",
                                          "title", "mode",  "chcp",    NULL};
    for (int i = 0; ignored[i]; i++)
        if (starts_with(command, ignored[i])) return 1;
    return 0;
}

/* Clears the screen without starting a shell, and ignores the commands that only Windows has. */
WEAK int system(const char *command) {
    if (!command) return 1;
    command += strspn(command, " @&|");
    if (!*command) return 0;
    int clears = starts_with(command, "cls") || starts_with(command, "clear");
    if (clears) fputs("\033[H\033[2J", stdout);
    /* Another command may follow, as in "pause & cls". */
    if (clears || is_ignored(command)) return system(command + strcspn(command, "&"));
    fflush(stdout);
    return ORIGINAL(system)(command);
}

/* Corrects the letter case of `name`, which is the last part of `path`, if such a file exists. */
static void correct_case(char *path, char *name) {
    char folder[1024];
    if (faccessat(AT_FDCWD, path, F_OK, 0) == 0) return;
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (!strcasecmp(entry->d_name, name)) strcpy(name, entry->d_name);
    closedir(listing);
}

/* On Windows a backslash separates folders, and letter case does not count. */
static const char *unix_path(const char *windows_path, char path[1024]) {
    if (!windows_path || strlen(windows_path) >= 1000) return windows_path;
    char *name = strcpy(path, windows_path);
    for (;;) {
        char *end = name + strcspn(name, "/\\");
        int is_last = *end == 0;
        *end = 0;
        if (*name) correct_case(path, name);
        if (is_last) return path;
        *end = '/';
        name = end + 1;
    }
}

/* The headers promise that a file is never NULL, and `volatile` keeps the compiler from believing it. */
static int is_null(FILE *volatile file) { return file == NULL; }

WEAK FILE *fopen(const char *name, const char *mode) {
    char path[1024];
    return ORIGINAL(fopen)(unix_path(name, path), mode);
}
#ifdef __GLIBC__
/* C++'s file streams call this one. */
WEAK FILE *fopen64(const char *name, const char *mode) { return fopen(name, mode); }
#endif

WEAK int fopen_s(FILE **file, const char *name, const char *mode) {
    *file = fopen(name, mode);
    return *file ? 0 : errno;
}

/* Dev-C++'s library lets a program use a file that could not be opened, such as a saved game that
   is not there yet. The call fails, where Unix's library would crash. */
WEAK int fclose(FILE *file) { return is_null(file) ? EOF : ORIGINAL(fclose)(file); }
WEAK int fscanf(FILE *file, const char *format, ...) {
    if (is_null(file)) return EOF;
    va_list rest;
    va_start(rest, format);
    int count = vfscanf(file, format, rest);
    va_end(rest);
    return count;
}

WEAK int _mkdir(const char *name) {
    char path[1024];
    return mkdir(unix_path(name, path), 0777);
}

/* The scanf_s family takes a size after the pointer for each %c, %s and %[. This keeps the pointers. */
#define SIXTEEN(to) to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], \
                    to[8], to[9], to[10], to[11], to[12], to[13], to[14], to[15]
static void take_pointers(const char *format, va_list rest, void *to[16]) {
    int count = 0;
    for (const char *at = strchr(format, '%'); at && at[1] && count < 16; at = strchr(at + 2, '%')) {
        if (at[1] == '%' || at[1] == '*') continue;
        to[count++] = va_arg(rest, void *);
        if (strchr("cs[", at[1 + strspn(at + 1, "0123456789hl")])) va_arg(rest, unsigned);
    }
}

WEAK int scanf_s(const char *format, ...) {
    void *to[16] = {0};
    va_list rest;
    va_start(rest, format);
    take_pointers(format, rest, to);
    va_end(rest);
    return scanf(format, SIXTEEN(to));
}

WEAK int fscanf_s(FILE *file, const char *format, ...) {
    void *to[16] = {0};
    va_list rest;
    va_start(rest, format);
    take_pointers(format, rest, to);
    va_end(rest);
    return fscanf(file, format, SIXTEEN(to));
}

WEAK int sscanf_s(const char *text, const char *format, ...) {
    void *to[16] = {0};
    va_list rest;
    va_start(rest, format);
    take_pointers(format, rest, to);
    va_end(rest);
    return sscanf(text, format, SIXTEEN(to));
}

/* Reads a whole line, and keeps what fits. */
WEAK char *gets_s(char *line, size_t room) {
    size_t length = 0;
    int c = getchar();
    if (c == EOF) return NULL;
    for (; c != EOF && c != '\n'; c = getchar())
        if (length + 1 < room) line[length++] = c;
    line[length] = 0;
    return line;
}
WEAK char *gets(char *line) { return gets_s(line, (size_t)-1); }

WEAK int sprintf_s(char *to, size_t room, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    int length = vsnprintf(to, room, format, rest);
    va_end(rest);
    return length;
}

WEAK int strncpy_s(char *to, size_t room, const char *from, size_t count) {
    size_t length = strnlen(from, count < room ? count : room - 1);
    memmove(to, from, length);
    to[length] = 0;
    return 0;
}
WEAK int strcpy_s(char *to, size_t room, const char *from) { return strncpy_s(to, room, from, room); }
WEAK int strncat_s(char *to, size_t room, const char *from, size_t count) {
    return strncpy_s(to + strlen(to), room - strlen(to), from, count);
}
WEAK int strcat_s(char *to, size_t room, const char *from) { return strncat_s(to, room, from, room); }
WEAK int memcpy_s(void *to, size_t room, const void *from, size_t count) {
    if (count > room) return ERANGE;
    memcpy(to, from, count);
    return 0;
}
WEAK char *strtok_s(char *text, const char *marks, char **rest) { return strtok_r(text, marks, rest); }
WEAK int localtime_s(struct tm *to, const time_t *when) { return !localtime_r(when, to); }
WEAK int ctime_s(char *to, size_t room, const time_t *when) { return strcpy_s(to, room, ctime(when)); }

WEAK char *_strrev(char *text) {
    for (size_t left = 0, right = strlen(text); left + 1 < right; left++, right--) {
        char kept = text[left];
        text[left] = text[right - 1];
        text[right - 1] = kept;
    }
    return text;
}

WEAK char *_strupr(char *text) {
    for (char *at = text; *at; at++) *at = toupper((unsigned char)*at);
    return text;
}

WEAK char *_strlwr(char *text) {
    for (char *at = text; *at; at++) *at = tolower((unsigned char)*at);
    return text;
}

WEAK char *_itoa(int number, char *text, int base) {
    int is_negative = number < 0 && base == 10;
    unsigned rest = is_negative ? -(unsigned)number : (unsigned)number;
    char *at = text;
    do {
        *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
        rest /= base;
    } while (rest > 0);
    if (is_negative) *at++ = '-';
    *at = 0;
    return _strrev(text);
}

WEAK int _itoa_s(int number, char *text, size_t room, int base) {
    char digits[34];
    return strcpy_s(text, room, _itoa(number, digits, base));
}

WEAK int _stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
WEAK int _strnicmp(const char *a, const char *b, size_t count) { return strncasecmp(a, b, count); }

/* The older names of the same functions. */
WEAK char *strrev(char *text) { return _strrev(text); }
WEAK char *strupr(char *text) { return _strupr(text); }
WEAK char *strlwr(char *text) { return _strlwr(text); }
WEAK char *itoa(int number, char *text, int base) { return _itoa(number, text, base); }
WEAK int stricmp(const char *a, const char *b) { return _stricmp(a, b); }
WEAK int strcmpi(const char *a, const char *b) { return _stricmp(a, b); }
WEAK int strnicmp(const char *a, const char *b, size_t count) { return _strnicmp(a, b, count); }
