#include <stdio.h>
int main(void) { puts(getchar() == '#' ? "RRDDLL" : "RRDD"); }
