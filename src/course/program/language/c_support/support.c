/* Linked into every C and C++ program, so that it behaves as it did on the student's machine. */
#ifndef _WIN32
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* On a terminal, an answer printed before a crash or a hang is seen. Into a pipe it would be lost. */
static void flush_and_die(int number) {
    fflush(stdout);
    raise(number);
}

__attribute__((constructor)) static void catch_fatal_signals(void) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGINT};
    static char spare_stack[1 << 17];
    stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction action = {.sa_handler = flush_and_die, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    sigaltstack(&stack, NULL);
    for (unsigned i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
}

/* The rest is weak, so a program's own definition wins. */
#define WEAK __attribute__((weak))

/* These wait for a key, which is not part of the input. */
WEAK int getch(void) { return '\r'; }
WEAK int _getch(void) { return '\r'; }

/* Like scanf, except that a size follows each pointer for %s, %c and %[. */
static int collect_targets(const char *format, va_list arguments, void **targets) {
    int count = 0;
    while (count < 8 && (format = strchr(format, '%'))) {
        format += 1 + strspn(format + 1, "0123456789hlLzjt");
        if (!*format) break;
        if (*format != '%' && *format != '*') {
            targets[count++] = va_arg(arguments, void *);
            if (strchr("sc[", *format)) (void)va_arg(arguments, unsigned);
        }
        format++;
    }
    return count;
}

#define SCAN(function, source)                                                       \
    void *to[8] = {0};                                                               \
    va_list arguments;                                                               \
    va_start(arguments, format);                                                     \
    collect_targets(format, arguments, to);                                          \
    va_end(arguments);                                                               \
    return function(source, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7])

WEAK int scanf_s(const char *format, ...) { SCAN(fscanf, stdin); }
WEAK int fscanf_s(FILE *file, const char *format, ...) { SCAN(fscanf, file); }
WEAK int sscanf_s(const char *text, const char *format, ...) { SCAN(sscanf, text); }
WEAK int fopen_s(FILE **file, const char *name, const char *mode) { return !(*file = fopen(name, mode)); }
#endif
