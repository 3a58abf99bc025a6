/* The little of Windows that console programs use. What only affects the window does nothing. */
#if !defined(MAZEKIT_DECLARATIONS_H) && !defined(_WIN32)
#define MAZEKIT_DECLARATIONS_H
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
int getch(void);
int _getch(void);
int scanf_s(const char *format, ...);
int fscanf_s(FILE *file, const char *format, ...);
int sscanf_s(const char *text, const char *format, ...);
int fopen_s(FILE **file, const char *name, const char *mode);
#ifdef __cplusplus
}
#endif

#define printf_s printf
#define _tmain main
#define _TCHAR char
#define Sleep(milliseconds) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
#define SetConsoleCP(page) ((void)0)
#define clrscr() ((void)0)
#endif
