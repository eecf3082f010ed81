/* Included before each source: what Microsoft's standard headers have, and Unix's lack. */
#pragma GCC system_header
#include <stddef.h>
#include <stdio.h>

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define _int64 long long
#define __cdecl
#define __stdcall
#define __forceinline inline
#define __declspec(what)
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define _TRUNCATE ((size_t)-1)
#define _MAX_PATH 260
#define CLK_TCK CLOCKS_PER_SEC
#define printf_s printf
#define fprintf_s fprintf
#define vsprintf_s vsnprintf
#define _snprintf snprintf
#define _strdup strdup
#define _fileno fileno
#define _access access
#define _isatty isatty
#define fread_s(to, room, size, count, file) fread(to, size, count, file)
#define freopen_s(result, name, mode, file) ((*(result) = freopen(name, mode, file)) == NULL)
typedef int errno_t;
struct tm;

#ifdef __cplusplus
extern "C" {
#endif
int scanf_s(const char *format, ...);
int fscanf_s(FILE *file, const char *format, ...);
int sscanf_s(const char *text, const char *format, ...);
int sprintf_s(char *to, size_t room, const char *format, ...);
int fopen_s(FILE **file, const char *name, const char *mode);
char *gets(char *line);
char *gets_s(char *line, size_t room);
int strcpy_s(char *to, size_t room, const char *from);
int strcat_s(char *to, size_t room, const char *from);
int strncpy_s(char *to, size_t room, const char *from, size_t count);
int strncat_s(char *to, size_t room, const char *from, size_t count);
int memcpy_s(void *to, size_t room, const void *from, size_t count);
char *strtok_s(char *text, const char *marks, char **rest);
int localtime_s(struct tm *to, const long *when);
int ctime_s(char *to, size_t room, const long *when);
char *itoa(int number, char *text, int base), *_itoa(int number, char *text, int base);
int _itoa_s(int number, char *text, size_t room, int base);
char *strrev(char *text), *strupr(char *text), *strlwr(char *text);
char *_strrev(char *text), *_strupr(char *text), *_strlwr(char *text);
int stricmp(const char *a, const char *b), _stricmp(const char *a, const char *b);
int strcmpi(const char *a, const char *b);
int strnicmp(const char *a, const char *b, size_t count);
int _strnicmp(const char *a, const char *b, size_t count);
int _mkdir(const char *name);
int flushall(void), _flushall(void);
void _sleep(unsigned milliseconds);
#ifdef __cplusplus
}

/* In C++ the size of an array may be left out. */
template <size_t N> char *gets_s(char (&line)[N]) { return gets_s(line, N); }
template <size_t N> int strcpy_s(char (&to)[N], const char *from) { return strcpy_s(to, N, from); }
template <size_t N> int strcat_s(char (&to)[N], const char *from) { return strcat_s(to, N, from); }
template <size_t N> int strncpy_s(char (&to)[N], const char *from, size_t count) {
    return strncpy_s(to, N, from, count);
}
template <size_t N> int _itoa_s(int number, char (&text)[N], int base) {
    return _itoa_s(number, text, N, base);
}
template <size_t N> int sprintf_s(char (&to)[N], const char *format, ...) {
    __builtin_va_list rest;
    __builtin_va_start(rest, format);
    int length = vsnprintf(to, N, format, rest);
    __builtin_va_end(rest);
    return length;
}
#endif
