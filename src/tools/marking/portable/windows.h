/* Stands in for the part of windows.h that console games use. */
#pragma once
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned long DWORD;
typedef struct { SHORT X, Y; } COORD;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
enum { STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11, CP_UTF8 = 65001, MB_OK = 0 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };

#ifdef __cplusplus
extern "C"
#endif
void Sleep(DWORD milliseconds);

static inline HANDLE GetStdHandle(DWORD which) { return stdout; }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD to) {
    return printf("\033[%d;%dH", to.Y + 1, to.X + 1) > 0;
}
/* Windows and ANSI count red and blue the other way round. */
static inline int ansi_colour_(int bits) { return (bits & 10) | (bits & 1) << 2 | (bits & 4) >> 2; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colours) {
    if (colours < 16) return printf("\033[0;38;5;%dm", ansi_colour_(colours)) > 0;
    return printf("\033[38;5;%d;48;5;%dm", ansi_colour_(colours), ansi_colour_(colours >> 4)) > 0;
}
static inline BOOL SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *info) { return TRUE; }
static inline BOOL GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *info) { return TRUE; }
static inline BOOL SetConsoleTitle(const void *title) { return TRUE; }
static inline BOOL SetConsoleOutputCP(UINT page) { return TRUE; }
static inline BOOL SetConsoleCP(UINT page) { return TRUE; }
static inline UINT GetConsoleOutputCP(void) { return CP_UTF8; }
static inline BOOL Beep(DWORD pitch, DWORD milliseconds) { return TRUE; }
static inline int MessageBox(HWND owner, const char *text, const char *title, UINT buttons) {
    return puts(text) >= 0;
}
#define TEXT(text) text
