"""Python loads this before a program that is being marked: no pauses, and no shell to clear the screen."""
import os
import time

_system = os.system


def _quick_system(command):
    if command.strip().lower() not in ("cls", "clear"):
        return _system(command)
    print("\033[H\033[2J", end="", flush=True)
    return 0


os.system = _quick_system
time.sleep = lambda seconds: None
