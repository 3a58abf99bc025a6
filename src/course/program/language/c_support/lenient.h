/* What other compilers' headers bring in unasked. Used only for a program that does not build without it. */
#include <limits.h>
#include <math.h>
#include <stdint.h>

#include "declarations.h"

#ifdef __cplusplus
#ifdef MAZEKIT_ALGORITHM
#include <algorithm>
#endif
#include <string>
extern "C" char *gets(char *line);
#endif

/* Natural names for a program's variables, which only this system's library has taken. */
#define index student_index
#define j0 student_j0
#define j1 student_j1
#define y0 student_y0
#define y1 student_y1
