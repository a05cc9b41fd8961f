#include <ratebench/error.h>

#include <glib.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

rb_status rb_fail(rb_error *error, rb_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments); /* may quote the old message */
    va_end(arguments);
    g_strlcpy(error->message, message, sizeof error->message);
    error->status = status;
    return status;
}

rb_status rb_fail_in(rb_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *place = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return rb_fail(error, error->status, "%s: %s", place, error->message);
}

/* Levenshtein's distance between the first letters of two names, whatever their case. */
static size_t edit_distance(const char *a, const char *b) {
    enum { LONGEST = 64 };
    size_t row[LONGEST + 1], length = strnlen(b, LONGEST);
    for (size_t j = 0; j <= LONGEST; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < LONGEST && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j - 1]));
            size_t shifted = MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MIN(replaced, shifted);
        }
    }
    return row[length];
}

rb_status rb_fail_unknown(rb_error *error, const char *what, const char *name, const char *const *choices) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (const char *const *choice = choices; *choice; choice++) {
        size_t distance = edit_distance(name, *choice);
        if (distance < least) {
            least = distance;
            nearest = *choice;
        }
    }
    if (!nearest) {
        return rb_fail(error, RB_BAD_INPUT, "unknown %s '%.200s'; there is none to choose from", what, name);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return rb_fail(error, RB_BAD_INPUT, "unknown %s '%.200s'; the nearest is '%s' (choices: %s)", what, name,
                   nearest, list);
}

/* A large array asks for huge pages, which take fewer faults and fewer translations. */
void *rb_allocate(size_t count, size_t size, rb_error *error) {
    enum { LINE = 64, HUGE_PAGE = 2 << 20 };
    size_t bytes = 0;
    void *memory = NULL;
    if (__builtin_mul_overflow(count, size, &bytes) ||
        posix_memalign(&memory, bytes < HUGE_PAGE ? LINE : HUGE_PAGE, MAX(bytes, 1))) {
        rb_fail(error, RB_FAILURE, "out of memory: %.0f MB more are needed", (double)count * size / 1e6);
        return NULL;
    }
    if (bytes >= HUGE_PAGE) {
        madvise(memory, bytes, MADV_HUGEPAGE);
    }
    return memset(memory, 0, bytes);
}
