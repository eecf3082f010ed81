/* Stands in for conio.h. Keys come from typed lines, and Enter is '\r'. */
#pragma once
#include <stdio.h>

static inline int _getch(void) {
    fflush(stdout);
    int key = getchar();
    return key == '\n' ? '\r' : key;
}
static inline int _kbhit(void) { return 1; }
#define getch _getch
#define getche _getch
#define _getche _getch
#define kbhit _kbhit
