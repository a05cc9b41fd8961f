#include "results/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

rb_status fail_on_file(rb_error *error, const char *action, const char *path) {
    return rb_fail(error, RB_FAILURE, "cannot %s %s: %s", action, path, g_strerror(errno));
}

bool read_at(int file, void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        errno = ENODATA; /* stands if the file ends early */
        ssize_t count = pread(file, (char *)bytes + done, size - done, offset + done);
        if (count <= 0) {
            return false;
        }
        done += count;
    }
    return true;
}

bool write_at(int file, const void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite(file, (const char *)bytes + done, size - done, offset + done);
        if (count < 0) {
            return false;
        }
        done += count;
    }
    return true;
}

void make_parents(const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777); /* a failure shows when the file is written */
}

rb_status append_to_file(const char *path, const void *bytes, size_t size, rb_error *error) {
    make_parents(path);
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        return fail_on_file(error, "write", path);
    }
    bool written = write_at(file, bytes, size, lseek(file, 0, SEEK_END));
    return close(file) || !written ? fail_on_file(error, "write", path) : RB_OK;
}

rb_status move_file(const char *from, const char *to, rb_error *error) {
    make_parents(to);
    return rename(from, to) ? fail_on_file(error, "write", to) : RB_OK;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *about, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

rb_status remove_tree(const char *path, rb_error *error) {
    if (nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS) && errno != ENOENT) {
        return fail_on_file(error, "remove", path);
    }
    return RB_OK;
}
