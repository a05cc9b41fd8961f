/* Two libraries read their settings from the environment as they load, before main could set any. So the
 * program answers their getenv itself, with a default where the user has set nothing. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const defaults[] = {
    /* We hold OpenBLAS to one thread; its idle pool would only compete with ours. */
    "OPENBLAS_NUM_THREADS=1",
    /* By default a waiting OpenMP thread spins for milliseconds, which on a busy machine starves the very
     * thread that it waits for. */
    "GOMP_SPINCOUNT=5000",
    NULL,
};

static char *look_up(const char *const *entries, const char *name) {
    size_t length = strlen(name);
    for (; entries && *entries; entries++) {
        if (strncmp(*entries, name, length) == 0 && (*entries)[length] == '=') {
            return (char *)*entries + length + 1;
        }
    }
    return NULL;
}

char *getenv(const char *name) {
    char *given = look_up((const char *const *)environ, name);
    return given ? given : look_up(defaults, name);
}
