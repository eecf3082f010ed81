/* Stands in for conio.h. The keys are read in runtime/keyboard.c. */
#pragma once
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
int getch(void), _getch(void), getche(void), _getche(void), kbhit(void), _kbhit(void);
#ifdef __cplusplus
}
#endif
#define _getwch _getch
#define putch putchar
#define _putch putchar
#define cprintf printf
#define _cprintf printf
#define cputs(text) fputs(text, stdout)
#define _cputs cputs
