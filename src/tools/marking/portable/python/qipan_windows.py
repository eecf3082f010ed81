"""Stands in for msvcrt, winsound and ctypes.windll. runtime/keyboard.c explains the keyboard."""
import contextlib
import os
import resource
import select
import signal
import sys
import termios

CTRL_D = b"\x04"
KBHIT_PATIENCE = 6
MOST_ENTERS = 3
KEYBOARD_ENDED = 213
ARROWS = {b"A": b"H", b"B": b"P", b"C": b"M", b"D": b"K"}
_second_half = b""
_empty_polls = 0
_blocked_before = 0
_has_input_ended = False
_enters = 0


def _end_input(*_):
    global _has_input_ended
    _has_input_ended = True
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


def _key_after_end():
    global _enters
    _enters += 1
    if _enters > MOST_ENTERS:
        os._exit(KEYBOARD_ENDED)
    return b"\n"


@contextlib.contextmanager
def _key_mode():
    sys.stdout.flush()
    if not os.isatty(0):
        yield
        return
    line_mode, key_mode = termios.tcgetattr(0), termios.tcgetattr(0)
    key_mode[3] &= ~(termios.ICANON | termios.ECHO)
    key_mode[6][termios.VMIN] = 1
    key_mode[6][termios.VTIME] = 0
    key_mode[6][termios.VQUIT] = CTRL_D
    termios.tcsetattr(0, termios.TCSANOW, key_mode)
    try:
        yield
    finally:
        # Once the input has ended, standard input is no longer the terminal.
        with contextlib.suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, line_mode)


def _has_byte(seconds):
    return bool(select.select([0], [], [], seconds)[0])


def _next_byte():
    byte = os.read(0, 1)
    if byte in (b"", CTRL_D):
        _end_input()
    return _key_after_end() if _has_input_ended else byte


def _times_blocked():
    return resource.getrusage(getattr(resource, "RUSAGE_THREAD", resource.RUSAGE_SELF)).ru_nvcsw


def getch():
    global _second_half, _empty_polls
    key, _second_half, _empty_polls = _second_half, b"", 0
    if key:
        return key
    with _key_mode():
        key = _next_byte()
        if key == b"\x1b" and _has_byte(0):
            _second_half = _next_byte()
            if _second_half in b"[O" and _has_byte(0):
                _second_half = ARROWS.get(_next_byte(), b"")
                return b"\xe0"
    return {b"\n": b"\r", b"\x7f": b"\b"}.get(key, key)


def getwch():
    return getch().decode("latin-1")


def getwche():
    key = getwch()
    putwch(key)
    return key


def getche():
    return getwche().encode("latin-1")


def putwch(character):
    print(character, end="", flush=True)


def putch(byte):
    putwch(byte.decode("latin-1"))


def kbhit():
    global _empty_polls, _blocked_before
    if _second_half:
        return True
    _empty_polls = _empty_polls + 1 if _times_blocked() == _blocked_before else 1
    with _key_mode():
        has_key = _has_byte(None if _empty_polls >= KBHIT_PATIENCE else 0)
    if has_key:
        _empty_polls = 0
    _blocked_before = _times_blocked()
    return has_key


def _do_nothing(*_):
    return 1


Beep = MessageBeep = PlaySound = _do_nothing
SND_ASYNC, SND_LOOP, SND_ALIAS, SND_FILENAME, MB_OK = 1, 8, 0x10000, 0x20000, 0


class Library:
    """ctypes.windll, and each library in it. Calls other than these two do nothing."""

    def __getattr__(self, name):
        return self if name in ("kernel32", "user32") else _do_nothing

    def SetConsoleCursorPosition(self, console, to):
        if isinstance(to, int):
            x, y = to & 0xFFFF, to >> 16
        else:
            x, y = (getattr(to, field[0]) for field in to._fields_)
        print("\033[%d;%dH" % (y + 1, x + 1), end="")
        return 1

    def SetConsoleTextAttribute(self, console, colours):
        def ansi(bits):
            return bits & 10 | (bits & 1) << 2 | (bits & 4) >> 2

        foreground = "" if colours & 15 == 7 else ";38;5;%d" % ansi(colours)
        background = "" if colours & 0xF0 == 0 else ";48;5;%d" % ansi(colours >> 4)
        print("\033[0%s%sm" % (foreground, background), end="")
        return 1


# Only the first thread may set a handler.
with contextlib.suppress(ValueError):
    signal.signal(signal.SIGQUIT, _end_input)
