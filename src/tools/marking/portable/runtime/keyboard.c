/* Windows' keyboard, on a Unix terminal or a pipe. */

enum { CTRL_D = 4, BACKSPACE = 8, ENTER = 13, ESCAPE = 27, DELETE = 127, ARROW_PREFIX = 224 };
enum { NO_KEY = -1, FOR_EVER = -1 };

/* An arrow is two calls of getch. This is what the second will give. */
static int second_half = NO_KEY;
static struct termios line_mode;

static volatile sig_atomic_t has_input_ended;

/* Makes the end of input last, and lets scanf see it too. */
static void end_input(int signal_number) {
    has_input_ended = 1;
    dup2(openat(AT_FDCWD, "/dev/null", O_RDONLY), 0);
}

/* Windows' keyboard never ends, so getch cannot report that the input has. It gives Enter, which
   gets a program past "press any key". One that reads nothing but keys would go on for ever through
   no fault of its own, so it is ended with a status that tells the marker why. */
static int key_after_end(void) {
    enum { MOST_ENTERS = 3, KEYBOARD_ENDED = 213 };
    static int enters;
    if (!feof(stdin) && ++enters > MOST_ENTERS) _exit(KEYBOARD_ENDED);
    return '\n';
}

/* Makes the terminal pass on each key at once, without an echo. */
static void enter_key_mode(void) {
    fflush(stdout);
    if (tcgetattr(0, &line_mode) != 0) return;
    struct termios key_mode = line_mode;
    key_mode.c_lflag &= ~(ICANON | ECHO);
    key_mode.c_cc[VMIN] = 1;
    key_mode.c_cc[VTIME] = 0;
    /* kbhit cannot look at a key without taking it, so Ctrl-D is made to send a signal. */
    key_mode.c_cc[VQUIT] = CTRL_D;
    struct sigaction action = {.sa_handler = end_input};
    sigaction(SIGQUIT, &action, NULL);
    tcsetattr(0, TCSANOW, &key_mode);
}

static void leave_key_mode(void) { tcsetattr(0, TCSANOW, &line_mode); }

static int has_byte(int milliseconds) {
    struct pollfd input = {0, POLLIN, 0};
    return poll(&input, 1, milliseconds) > 0 && (input.revents & POLLIN);
}

/* As on Windows, this goes past stdin's buffer, and so past the newline that scanf left there. */
static int next_byte(void) {
    unsigned char byte;
    struct iovec place = {&byte, 1};
    if (!has_input_ended && (readv(0, &place, 1) != 1 || byte == CTRL_D)) end_input(0);
    return has_input_ended ? key_after_end() : byte;
}

/* A terminal sends an arrow as ESC [ and a letter. */
static int key_after_escape(void) {
    if (!has_byte(0)) return ESCAPE;
    int byte = next_byte();
    if ((byte != '[' && byte != 'O') || !has_byte(0)) {
        second_half = byte == '\n' ? ENTER : byte;
        return ESCAPE;
    }
    switch (next_byte()) {
    case 'A': second_half = 72; break; /* up */
    case 'B': second_half = 80; break; /* down */
    case 'C': second_half = 77; break; /* right */
    case 'D': second_half = 75; break; /* left */
    default: return ESCAPE;
    }
    return ARROW_PREFIX;
}

/* How many times in a row the program has looked for a key and found none. */
static int empty_polls;

static int next_key(void) {
    int key = second_half;
    second_half = NO_KEY;
    empty_polls = 0;
    if (key != NO_KEY) return key;

    enter_key_mode();
    key = next_byte();
    if (key == ESCAPE) key = key_after_escape();
    else if (key == '\n') key = ENTER;
    else if (key == DELETE) key = BACKSPACE;
    leave_key_mode();
    return key;
}

/* How often this thread has stopped to wait for something, such as a line for scanf. */
static long times_blocked(void) {
    struct rusage usage;
#ifdef RUSAGE_THREAD
    getrusage(RUSAGE_THREAD, &usage);
#else
    getrusage(RUSAGE_SELF, &usage);
#endif
    return usage.ru_nvcsw;
}

/* Whether a key has been pressed. A program that asks `patience` times in a row is waiting for one,
   so the call then blocks: the marker sees that input is wanted, and the processor rests. One that
   only empties the keyboard before each scanf is never blocked. */
static int poll_keyboard(int patience) {
    static long blocked_before;
    if (second_half != NO_KEY) return 1;
    if (!has_input_ended && times_blocked() != blocked_before) empty_polls = 0;
    int is_waiting = ++empty_polls >= patience;

    enter_key_mode();
    int has_key = !has_input_ended && has_byte(is_waiting ? FOR_EVER : 0);
    leave_key_mode();
    /* The wait has been ended by the end of input, which the program must now go and read. */
    if (is_waiting && !has_key) {
        if (!has_input_ended) end_input(0);
        has_key = 1;
    }
    if (has_key) empty_polls = 0;
    blocked_before = times_blocked();
    return has_key;
}

static int next_key_with_echo(void) {
    int key = next_key();
    if (key < DELETE) putchar(key);
    return key;
}

enum { KBHIT_PATIENCE = 6 };
WEAK int _kbhit(void) { return poll_keyboard(KBHIT_PATIENCE); }
WEAK int kbhit(void) { return poll_keyboard(KBHIT_PATIENCE); }
WEAK int _getch(void) { return next_key(); }
WEAK int getch(void) { return next_key(); }
WEAK int _getche(void) { return next_key_with_echo(); }
WEAK int getche(void) { return next_key_with_echo(); }

/* Waits for a key, and gives its virtual-key code, such as VK_UP. An arrow's `character` is 0. */
int qipan_virtual_key(char *character) {
    int key = next_key();
    *character = key == ARROW_PREFIX ? 0 : key;
    if (key != ARROW_PREFIX) return toupper(key);
    switch (next_key()) {
    case 75: return 0x25;
    case 72: return 0x26;
    case 77: return 0x27;
    default: return 0x28;
    }
}

/* A typed key is down until the program has seen it once, or has long asked only for others. */
WEAK short GetAsyncKeyState(int wanted) {
    enum { PATIENCE = 300 }; /* A program may ask about each of the 256 keys in turn. */
    static int key_down = NO_KEY, times_passed_over;
    char character;
    if (key_down == NO_KEY) {
        if (!poll_keyboard(PATIENCE)) return 0;
        key_down = qipan_virtual_key(&character);
        times_passed_over = 0;
    }
    int is_down = key_down == wanted;
    if (is_down || ++times_passed_over > PATIENCE) key_down = NO_KEY;
    return is_down ? (short)0x8001 : 0;
}

/* Drops the rest of the typed line. A match's referee may send several lines at once, so a player's
   input is left alone. */
static void drop_typed_line(void) {
    if (!is_being_marked() && !isatty(0)) return;
#ifdef __linux__
    void __fpurge(FILE *);
    __fpurge(stdin);
#else
    fpurge(stdin);
#endif
}

/* Each of these is a way to drop the line on Windows. cin.sync() calls fflush too. */
WEAK int fflush(FILE *file) {
    static int (*original)(FILE *);
    if (!original) original = ORIGINAL(fflush);
    if (file != stdin) return original(file);
    drop_typed_line();
    return 0;
}

WEAK void rewind(FILE *file) {
    if (file == stdin) drop_typed_line();
    ORIGINAL(rewind)(file);
}

WEAK void setbuf(FILE *file, char *buffer) {
    if (file == stdin) drop_typed_line();
    else ORIGINAL(setbuf)(file, buffer);
}

WEAK int _flushall(void) {
    drop_typed_line();
    return fflush(NULL);
}
WEAK int flushall(void) { return _flushall(); }
