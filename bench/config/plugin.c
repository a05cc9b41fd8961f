#include "config/plugin.h"

#include <dlfcn.h>
#include <fenv.h>
#include <glib.h>
#include <link.h>

/* The loader would crash on a file that was cut short. Its section headers come last. */
static bool is_whole_object(const char *bytes, size_t size) {
    ElfW(Ehdr) header;
    if (size < sizeof header || memcmp(bytes, ELFMAG, SELFMAG) != 0) {
        return false;
    }
    memcpy(&header, bytes, sizeof header);
    return header.e_shoff + (size_t)header.e_shnum * header.e_shentsize <= size;
}

static rb_status check_version(const char *path, rb_error *error) {
    g_autofree char *bytes = NULL;
    g_autoptr(GError) failure = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, &failure)) {
        return rb_fail(error, RB_BAD_INPUT, "%s", failure->message);
    }
    if (!is_whole_object(bytes, size)) {
        return rb_fail(error, RB_BAD_INPUT,
                       "not a whole shared object; build one with "
                       "cc -shared -fPIC FILE.c -o FILE.so $(pkg-config --cflags --libs ratebench)");
    }
    const char *stamp = memmem(bytes, size, RB_STAMP, strlen(RB_STAMP));
    if (!stamp) {
        return rb_fail(error, RB_BAD_INPUT, "not a plug-in; list its methods and problems with RB_PLUGIN");
    }
    const char *version = stamp + strlen(RB_STAMP);
    if (!g_str_equal(version, RB_VERSION)) {
        return rb_fail(error, RB_BAD_INPUT,
                       "it was built for ratebench version %.40s, and this is version " RB_VERSION
                       "; rebuild it against this version's headers",
                       version);
    }
    return RB_OK;
}

static void *open_object(const char *path) {
    /* dlopen would look for a bare name in the system's folders. */
    g_autofree char *file = g_strconcat(strchr(path, '/') ? "" : "./", path, NULL);
    /* Loading code built with -ffast-math makes the whole process flush subnormal numbers to zero. */
    fenv_t environment;
    fegetenv(&environment);
    void *handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    fesetenv(&environment);
    return handle;
}

const rb_plugin *plugin_load(const char *path, store_key *key, rb_error *error) {
    if (check_version(path, error)) {
        return NULL;
    }
    void *handle = open_object(path);
    const rb_plugin *plugin = handle ? dlsym(handle, "rb_plugin_table") : NULL;
    struct link_map *object = NULL;
    if (!plugin || dlinfo(handle, RTLD_DI_LINKMAP, &object)) {
        rb_fail(error, RB_BAD_INPUT, "cannot load it: %s", dlerror());
        return NULL;
    }
    if (plugin->layout != RB_LAYOUT) {
        rb_fail(error, RB_BAD_INPUT, "it was built for another version of ratebench's headers; rebuild it");
        return NULL;
    }
    for (; object; object = object->l_next) {
        if (key_add_file(key, object->l_name, error)) {
            return NULL;
        }
    }
    return plugin;
}
