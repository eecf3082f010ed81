"""Python loads this before a program that is being marked.

The program then has no pauses, starts no shell to clear the screen, and draws the same random
numbers in every run. It also finds the modules and reads the files that it would on Windows.
"""
import _thread
import builtins
import os
import sys
import time

_system, _sleep, _open, _import = os.system, time.sleep, builtins.open, builtins.__import__
_first_thread = _thread.get_ident()
_has_seeded = False


def _quick_system(command):
    parts = [part.strip(" @").lower() for part in command.split("&") if part.strip()]
    known = ("cls", "clear", "pause", "sleep", "color", "title", "mode", "chcp", "timeout")
    if not all(part.startswith(known) for part in parts):
        return _system(command)
    if any(part.startswith(("cls", "clear")) for part in parts):
        print("\033[H\033[2J", end="", flush=True)
    return 0


def _quick_sleep(seconds):
    """Other threads keep their pauses, or one that shows a clock would print without end."""
    if _thread.get_ident() != _first_thread:
        _sleep(seconds)


def _open_as_on_windows(file, mode="r", buffering=-1, encoding=None, *others, **named):
    """A backslash separates folders, and a text file that is not in UTF-8 is in GBK."""
    if isinstance(file, str):
        file = file.replace("\\", os.sep)
        if encoding is None and "r" in mode and "b" not in mode and os.path.isfile(file):
            try:
                with _open(file, "rb") as whole:
                    whole.read().decode("utf-8")
            except UnicodeDecodeError:
                encoding = "gb18030"
    return _open(file, mode, buffering, encoding, *others, **named)


def _import_for_marking(name, globals=None, locals=None, fromlist=(), level=0):
    """Only the student's files get the stand-ins. A library that found msvcrt would take this
    system for Windows."""
    global _has_seeded
    # Python's own start may have imported this module already.
    if name == "random" and level == 0 and not _has_seeded:
        _has_seeded = True
        module = _import(name)
        # A student's own file may have this name.
        if hasattr(module, "seed"):
            module.seed(1)
    if name in ("msvcrt", "winsound", "ctypes") and level == 0 and os.name != "nt":
        importer = (globals or {}).get("__file__") or ""
        if not importer.startswith(os.path.dirname(os.__file__)) and "-packages" not in importer:
            stand_ins = _import("qipan_windows")
            if name != "ctypes":
                return stand_ins
            _import("ctypes").windll = stand_ins.Library()
    return _import(name, globals, locals, fromlist, level)


# PyCharm lets a script in a subfolder import from the top of its project.
sys.path.append(os.getcwd())
os.system = _quick_system
time.sleep = _quick_sleep
builtins.open = _open_as_on_windows
builtins.__import__ = _import_for_marking
