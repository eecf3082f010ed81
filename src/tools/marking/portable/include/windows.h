/* Stands in for the part of windows.h that console games use. The cursor and the colours become
   ANSI escape sequences. Calls about the window, the font and sound succeed, and do nothing. */
#pragma once
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tchar.h>
#include <wchar.h>
#ifdef __cplusplus
#include <cctype>
#include <cstdlib>
#include <cstring>
#endif

/* Types. On Windows a long has 32 bits. */
typedef void VOID, *PVOID, *LPVOID, *HANDLE, *HWND, *HDC, *HMENU, *HINSTANCE, *HMODULE;
typedef char CHAR, *LPSTR, *LPTSTR;
typedef const char *LPCSTR, *LPCTSTR;
typedef wchar_t WCHAR, *LPWSTR;
typedef const wchar_t *LPCWSTR;
typedef unsigned char BYTE, UCHAR, BOOLEAN, boolean;
typedef short SHORT;
typedef unsigned short WORD, USHORT;
typedef int BOOL, INT, LONG;
typedef unsigned UINT, ULONG, DWORD, *LPDWORD, COLORREF;
typedef long long LONGLONG, LONG_PTR, INT64;
typedef unsigned long long ULONGLONG, UINT64, DWORD64;
typedef float FLOAT;
#if !defined __cplusplus || __cplusplus < 201703L /* It would clash with std::byte. */
typedef unsigned char byte;
#endif
typedef struct _COORD { SHORT X, Y; } COORD, *PCOORD;
typedef struct tagPOINT { LONG x, y; } POINT, *LPPOINT;
typedef struct tagRECT { LONG left, top, right, bottom; } RECT;
typedef struct _SMALL_RECT { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef union { LONGLONG QuadPart; } LARGE_INTEGER;
typedef struct { WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds; } SYSTEMTIME;
typedef struct _CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;
typedef struct { DWORD nFont; COORD dwFontSize; } CONSOLE_FONT_INFO;
typedef struct _CONSOLE_FONT_INFOEX {
    ULONG cbSize;
    DWORD nFont;
    COORD dwFontSize;
    UINT FontFamily, FontWeight;
    WCHAR FaceName[32];
} CONSOLE_FONT_INFOEX;
typedef struct {
    BOOL bKeyDown;
    WORD wRepeatCount, wVirtualKeyCode, wVirtualScanCode;
    union { WCHAR UnicodeChar; CHAR AsciiChar; } uChar;
    DWORD dwControlKeyState;
} KEY_EVENT_RECORD;
typedef struct {
    COORD dwMousePosition;
    DWORD dwButtonState, dwControlKeyState, dwEventFlags;
} MOUSE_EVENT_RECORD;
typedef struct {
    WORD EventType;
    union { KEY_EVENT_RECORD KeyEvent; MOUSE_EVENT_RECORD MouseEvent; } Event;
} INPUT_RECORD;
typedef struct { DWORD dwFileAttributes; CHAR cFileName[260]; } WIN32_FIND_DATA, WIN32_FIND_DATAA;

/* Constants. */
#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif
#define WINAPI
#define CALLBACK
#define CONST const
#define MAX_PATH 260
#define INFINITE 0xFFFFFFFF
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 0x0004
enum { STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11, STD_ERROR_HANDLE = -12 };
enum { CP_ACP = 0, CP_UTF8 = 65001, FILE_ATTRIBUTE_DIRECTORY = 16 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };
enum { COMMON_LVB_REVERSE_VIDEO = 0x4000, COMMON_LVB_UNDERSCORE = 0x8000 };
enum { ENABLE_PROCESSED_INPUT = 1, ENABLE_LINE_INPUT = 2, ENABLE_ECHO_INPUT = 4 };
enum { ENABLE_WINDOW_INPUT = 8, ENABLE_MOUSE_INPUT = 16, ENABLE_INSERT_MODE = 32 };
enum { ENABLE_QUICK_EDIT_MODE = 64, ENABLE_EXTENDED_FLAGS = 128, ENABLE_PROCESSED_OUTPUT = 1 };
enum { KEY_EVENT = 1, MOUSE_EVENT = 2, MOUSE_MOVED = 1, DOUBLE_CLICK = 2 };
enum { FROM_LEFT_1ST_BUTTON_PRESSED = 1, RIGHTMOST_BUTTON_PRESSED = 2 };
enum { VK_LBUTTON = 1, VK_RBUTTON = 2, VK_BACK = 8, VK_TAB = 9, VK_RETURN = 13, VK_SHIFT = 16 };
enum { VK_CONTROL = 17, VK_ESCAPE = 27, VK_SPACE = 32, VK_LEFT = 37, VK_UP, VK_RIGHT, VK_DOWN };
enum { MB_OK = 0, MB_OKCANCEL = 1, MB_YESNOCANCEL = 3, MB_YESNO = 4, MB_RETRYCANCEL = 5 };
enum { MB_ICONERROR = 16, MB_ICONSTOP = 16, MB_ICONHAND = 16, MB_ICONQUESTION = 32 };
enum { MB_ICONWARNING = 48, MB_ICONEXCLAMATION = 48, MB_ICONINFORMATION = 64, MB_ICONASTERISK = 64 };
enum { MB_SYSTEMMODAL = 0x1000, MB_TOPMOST = 0x40000 };
enum { IDOK = 1, IDCANCEL = 2, IDRETRY = 4, IDYES = 6, IDNO = 7 };
enum { GWL_STYLE = -16, WS_MAXIMIZEBOX = 0x10000, WS_MINIMIZEBOX = 0x20000, WS_SIZEBOX = 0x40000 };
enum { WS_THICKFRAME = 0x40000, WS_CAPTION = 0xC00000, SM_CXSCREEN = 0, SM_CYSCREEN = 1 };
enum { SW_HIDE = 0, SW_SHOWNORMAL = 1, SW_MAXIMIZE = 3, SW_SHOWMAXIMIZED = 3, SW_SHOW = 5 };
enum { HWND_TOP = 0, SWP_NOSIZE = 1, SWP_NOMOVE = 2, SWP_NOZORDER = 4 };
enum { FF_DONTCARE = 0, FW_NORMAL = 400, FW_BOLD = 700, LF_FACESIZE = 32 };
enum { SND_SYNC = 0, SND_ASYNC = 1, SND_NODEFAULT = 2, SND_LOOP = 8, SND_FILENAME = 0x20000 };

#define TEXT(text) text
#define RGB(red, green, blue) ((COLORREF)((red) | (green) << 8 | (blue) << 16))
#define ZeroMemory(place, size) memset(place, 0, size)
#define ExitProcess exit
#define wsprintf sprintf
#define lstrlen strlen

/* As macros, these would break C++'s own headers. */
#if defined __cplusplus && __cplusplus >= 201103L && !defined NOMINMAX
/* The unused parameters make std::max, or the student's own, the better match. */
template <class A, class B, class... None> auto max(A a, B b, None...) -> decltype(a + b) { return a > b ? a : b; }
template <class A, class B, class... None> auto min(A a, B b, None...) -> decltype(a + b) { return a < b ? a : b; }
#elif !defined __cplusplus && !defined NOMINMAX
#ifndef max
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef min
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif
#endif

/* These are in runtime/. */
#ifdef __cplusplus
extern "C" {
#endif
void Sleep(DWORD milliseconds);
DWORD GetTickCount(void);
SHORT GetAsyncKeyState(int key);
int _kbhit(void), qipan_virtual_key(char *character);
void qipan_move_cursor(int x, int y), qipan_set_colours(int colours);
void qipan_fill(int character, unsigned count, int x, int y);
void qipan_print_at(const char *text, unsigned length, int x, int y);
void qipan_print_wide(const wchar_t *text), qipan_local_time(WORD fields[8]);
extern int qipan_cursor_x, qipan_cursor_y, qipan_colours;
#ifdef __cplusplus
}
#endif
#define GetKeyState GetAsyncKeyState
#define GetTickCount64 GetTickCount
#define timeGetTime GetTickCount
#define GetLocalTime(to) qipan_local_time(&(to)->wYear)
#define CreateDirectory(name, security) (_mkdir(name) == 0)
#define CreateDirectoryA CreateDirectory

static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *to) { to->QuadPart = 1000; return TRUE; }
static inline BOOL QueryPerformanceCounter(LARGE_INTEGER *to) { to->QuadPart = GetTickCount(); return TRUE; }

/* The screen. */
static inline HANDLE GetStdHandle(DWORD which) { return stdout; }

static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD to) {
    if (to.X < 0 || to.Y < 0) return FALSE;
    qipan_move_cursor(to.X, to.Y);
    return TRUE;
}

static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colours) {
    qipan_set_colours(colours);
    return TRUE;
}

/* The cursor's position is the last one that was set. */
static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *to) {
    CONSOLE_SCREEN_BUFFER_INFO info = {
        {120, 50}, {(SHORT)qipan_cursor_x, (SHORT)qipan_cursor_y}, (WORD)qipan_colours, {0, 0, 119, 49}, {120, 50}};
    *to = info;
    return TRUE;
}

static inline BOOL GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *to) {
    to->dwSize = 25;
    to->bVisible = TRUE;
    return TRUE;
}

static inline BOOL GetConsoleMode(HANDLE console, void *mode) {
    *(DWORD *)mode = ENABLE_PROCESSED_INPUT | ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT;
    return TRUE;
}

static inline BOOL qipan_count(void *done, DWORD count) {
    if (done) *(DWORD *)done = count;
    return TRUE;
}

static inline BOOL FillConsoleOutputCharacter(HANDLE console, int character, DWORD count, COORD at, void *done) {
    qipan_fill(character, count, at.X, at.Y);
    return qipan_count(done, count);
}

static inline BOOL WriteConsoleOutputCharacter(HANDLE console, LPCSTR text, DWORD length, COORD at, void *done) {
    qipan_print_at(text, length, at.X, at.Y);
    return qipan_count(done, length);
}

static inline BOOL WriteConsole(HANDLE console, const void *text, DWORD length, void *done, void *unused) {
    return qipan_count(done, fwrite(text, 1, length, stdout));
}
#define FillConsoleOutputCharacterA FillConsoleOutputCharacter
#define FillConsoleOutputCharacterW FillConsoleOutputCharacter
#define WriteConsoleOutputCharacterA WriteConsoleOutputCharacter
#define WriteConsoleA WriteConsole

/* A message box is printed, and closed at once. The first question gets Yes, as it may ask whether
   to start, and later ones get No. */
static inline int MessageBoxA(HWND owner, LPCSTR text, LPCSTR title, UINT buttons) {
    static int questions;
    puts(text ? text : "");
    if ((buttons & 15) != MB_YESNO && (buttons & 15) != MB_YESNOCANCEL) return IDOK;
    return questions++ == 0 ? IDYES : IDNO;
}
static inline int MessageBoxW(HWND owner, LPCWSTR text, LPCWSTR title, UINT buttons) {
    qipan_print_wide(text);
    return MessageBoxA(owner, "", "", buttons);
}
#ifdef __cplusplus
static inline int MessageBox(HWND owner, LPCSTR text, const void *title, UINT buttons) {
    return MessageBoxA(owner, text, "", buttons);
}
static inline int MessageBox(HWND owner, LPCWSTR text, const void *title, UINT buttons) {
    return MessageBoxW(owner, text, L"", buttons);
}
#else
#define MessageBox(owner, text, ...) \
    _Generic((text) + 0, wchar_t *: MessageBoxW, const wchar_t *: MessageBoxW, default: MessageBoxA)(owner, text, __VA_ARGS__)
#endif

/* Input events. Each is the press of a key, since there is no mouse. */
static inline BOOL ReadConsoleInput(HANDLE console, INPUT_RECORD *to, DWORD room, void *done) {
    memset(to, 0, sizeof *to);
    to->EventType = KEY_EVENT;
    to->Event.KeyEvent.bKeyDown = TRUE;
    to->Event.KeyEvent.wRepeatCount = 1;
    to->Event.KeyEvent.wVirtualKeyCode = qipan_virtual_key(&to->Event.KeyEvent.uChar.AsciiChar);
    return qipan_count(done, 1);
}
#define ReadConsoleInputA ReadConsoleInput
#define ReadConsoleInputW ReadConsoleInput
#define GetNumberOfConsoleInputEvents(console, count) qipan_count(count, _kbhit())

/* Calls that do nothing. */
static inline int qipan_gives(int result, ...) { return result; }
static inline HANDLE qipan_handle(int unused, ...) { return stdout; }
static inline HANDLE FindFirstFile(const void *pattern, WIN32_FIND_DATA *to) { return INVALID_HANDLE_VALUE; }
static inline BOOL GetCursorPos(POINT *to) { memset(to, 0, sizeof *to); return TRUE; }
static inline BOOL GetWindowRect(HWND window, RECT *to) { memset(to, 0, sizeof *to); return TRUE; }
#define GetClientRect GetWindowRect
#define FindFirstFileA FindFirstFile
#define FindNextFileA FindNextFile
#define GetConsoleWindow() qipan_handle(0)
#define GetForegroundWindow() qipan_handle(0)
#define FindWindow(...) qipan_handle(0, __VA_ARGS__)
#define FindWindowA FindWindow
#define GetConsoleCP() qipan_gives(936)
#define GetConsoleOutputCP() qipan_gives(936)
#define GetLastError() qipan_gives(0)
#define GetSystemMetrics(which) qipan_gives(1080)
#define QIPAN_GIVES_0(...) qipan_gives(0, __VA_ARGS__)
#define FindNextFile QIPAN_GIVES_0
#define GetWindowLong QIPAN_GIVES_0
#define GetWindowLongPtr QIPAN_GIVES_0
#define GetWindowLongPtrA QIPAN_GIVES_0
#define mciSendString QIPAN_GIVES_0
#define mciSendStringA QIPAN_GIVES_0
#define mciSendStringW QIPAN_GIVES_0
#define QIPAN_SUCCEEDS(...) qipan_gives(TRUE, __VA_ARGS__)
#define Beep QIPAN_SUCCEEDS
#define CloseHandle QIPAN_SUCCEEDS
#define FillConsoleOutputAttribute QIPAN_SUCCEEDS
#define FindClose QIPAN_SUCCEEDS
#define FlushConsoleInputBuffer QIPAN_SUCCEEDS
#define GetCurrentConsoleFont QIPAN_SUCCEEDS
#define GetCurrentConsoleFontEx QIPAN_SUCCEEDS
#define MessageBeep QIPAN_SUCCEEDS
#define MoveWindow QIPAN_SUCCEEDS
#define PlaySound QIPAN_SUCCEEDS
#define PlaySoundA QIPAN_SUCCEEDS
#define PlaySoundW QIPAN_SUCCEEDS
#define ScreenToClient QIPAN_SUCCEEDS
#define SetConsoleCP QIPAN_SUCCEEDS
#define SetConsoleCtrlHandler QIPAN_SUCCEEDS
#define SetConsoleCursorInfo QIPAN_SUCCEEDS
#define SetConsoleMode QIPAN_SUCCEEDS
#define SetConsoleOutputCP QIPAN_SUCCEEDS
#define SetConsoleScreenBufferSize QIPAN_SUCCEEDS
#define SetConsoleTitle QIPAN_SUCCEEDS
#define SetConsoleTitleA QIPAN_SUCCEEDS
#define SetConsoleTitleW QIPAN_SUCCEEDS
#define SetConsoleWindowInfo QIPAN_SUCCEEDS
#define SetCurrentConsoleFontEx QIPAN_SUCCEEDS
#define SetCursorPos QIPAN_SUCCEEDS
#define SetWindowLong QIPAN_SUCCEEDS
#define SetWindowLongPtr QIPAN_SUCCEEDS
#define SetWindowLongPtrA QIPAN_SUCCEEDS
#define SetWindowPos QIPAN_SUCCEEDS
#define SetWindowText QIPAN_SUCCEEDS
#define SetWindowTextA QIPAN_SUCCEEDS
#define ShowCursor QIPAN_SUCCEEDS
#define ShowWindow QIPAN_SUCCEEDS
#define sndPlaySound QIPAN_SUCCEEDS
