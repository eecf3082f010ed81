/* Included before each source: what Visual C++ has without being asked. */
#ifdef __cplusplus
extern "C" {
#endif
int scanf_s(const char *format, ...);
char *gets(char *line);
char *gets_s(char *line, unsigned long room);
#ifdef __cplusplus
}
#endif
#define printf_s printf
#define _sleep Sleep
