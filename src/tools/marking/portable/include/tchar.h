/* Stands in for tchar.h, in a project that does not use wide characters. */
#pragma once
typedef char TCHAR, _TCHAR;
#define _T(text) text
#define _TEXT(text) text
#define _tmain main
#define _tprintf printf
#define _stprintf sprintf
#define _stprintf_s sprintf_s
#define _tcslen strlen
#define _tcscpy strcpy
#define _tcscmp strcmp
