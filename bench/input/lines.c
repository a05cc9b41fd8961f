#include "input/lines.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 1 << 16 };

struct lines {
    char *path;
    int file;
    struct stat status;
    struct archive *archive;
    char *buffer; /* [at, filled) is unread, and a zero byte follows */
    size_t at, filled, room;
    size_t number;
    bool keeps, ended;
    rb_error failure; /* repeated after a rewind */
};

static bool fail_to_read(lines *in) {
    const char *cause = archive_error_string(in->archive);
    bool system = archive_errno(in->archive) == EIO;
    rb_fail(&in->failure, system ? RB_FAILURE : RB_BAD_INPUT, "%s: %s (%s)", in->path,
            system ? "cannot be read" : "the archive is truncated or damaged; fetch or compress it again",
            cause ? cause : "no more data");
    return false;
}

/* Only filters that are linked in: for the others libarchive would start a program. */
static bool open_archive(lines *in) {
    in->archive = archive_read_new();
    if (archive_zlib_version()) {
        archive_read_support_filter_gzip(in->archive);
    }
    if (archive_bzlib_version()) {
        archive_read_support_filter_bzip2(in->archive);
    }
    if (archive_liblzma_version()) {
        archive_read_support_filter_xz(in->archive);
    }
    archive_read_support_format_raw(in->archive);
    archive_read_support_format_empty(in->archive);
    struct archive_entry *entry = NULL;
    int result = archive_read_open_fd(in->archive, in->file, BLOCK);
    result = result == ARCHIVE_OK ? archive_read_next_header(in->archive, &entry) : result;
    if (result == ARCHIVE_EOF) {
        return !rb_fail(&in->failure, RB_BAD_INPUT, "%s: the file is empty", in->path);
    }
    return result == ARCHIVE_OK || fail_to_read(in);
}

lines *lines_open(const char *path, rb_error *error) {
    g_autoptr(lines) in = g_new0(lines, 1);
    in->path = g_strdup(path);
    in->buffer = g_malloc0(1);
    in->keeps = true;
    in->file = open(path, O_RDONLY | O_CLOEXEC);
    if (in->file < 0 || fstat(in->file, &in->status)) {
        rb_fail(error, RB_BAD_INPUT, "%s: %s", path,
                errno == ENOENT ? "no such file; check the path" : g_strerror(errno));
    } else if (S_ISDIR(in->status.st_mode)) {
        rb_fail(error, RB_BAD_INPUT, "%s: this is a folder; name a file in it", path);
    } else if (!open_archive(in)) {
        *error = in->failure;
    } else {
        return g_steal_pointer(&in);
    }
    return NULL;
}

void lines_free(lines *in) {
    if (!in) {
        return;
    }
    archive_read_free(in->archive);
    if (in->file >= 0) {
        close(in->file);
    }
    g_free(in->buffer);
    g_free(in->path);
    g_free(in);
}

static bool read_block(lines *in) {
    if (!in->keeps && in->at) {
        in->filled -= in->at;
        memmove(in->buffer, in->buffer + in->at, in->filled + 1);
        in->at = 0;
    }
    if (in->filled + BLOCK >= in->room) {
        size_t room = 2 * (in->filled + BLOCK);
        char *larger = g_try_realloc(in->buffer, room);
        if (!larger) {
            return !rb_fail(&in->failure, RB_FAILURE, "%s:%zu: out of memory: %zu MB are needed for the line",
                            in->path, in->number + 1, room / 1000000);
        }
        in->buffer = larger;
        in->room = room;
    }
    la_ssize_t count = archive_read_data(in->archive, in->buffer + in->filled, BLOCK);
    in->filled += MAX(count, 0);
    in->buffer[in->filled] = '\0';
    in->ended = count == 0;
    return count >= 0 || fail_to_read(in);
}

bool lines_next(lines *in, text_line *next, rb_error *error) {
    size_t length = strcspn(in->buffer + in->at, "\r\n");
    while (in->at + length + 1 >= in->filled && !in->ended) { /* one byte ahead tells CR from CRLF */
        if (in->failure.status || !read_block(in)) {
            *error = in->failure;
            return false;
        }
        length += strcspn(in->buffer + in->at + length, "\r\n");
    }
    if (in->at == in->filled) {
        return false;
    }
    const char *start = in->buffer + in->at, *end = start + length;
    if (!*end && in->at + length < in->filled) {
        return lines_fail(in, in->number + 1, error,
                          "this is not UTF-8 text; save it as CSV or LIBSVM in UTF-8, either plain or as "
                          ".gz, .bz2 or .xz");
    }
    const char *text = in->number ? start : after_byte_order_mark(start);
    *next = (text_line){text, end - text, (*end != '\0') + (end[0] == '\r' && end[1] == '\n'), ++in->number};
    in->at += length + next->ending;
    return true;
}

void lines_rewind(lines *in, bool again) {
    in->at = in->number = 0;
    in->keeps = again;
}

const char *lines_path(const lines *in) {
    return in->path;
}

bool lines_fail(const lines *in, size_t number, rb_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rb_fail(error, RB_BAD_INPUT, "%s:%zu: %s%s", in->path, number, message,
            g_utf8_validate(message, -1, NULL) ? "" : "; the file is not UTF-8, so save it as that");
    return false;
}

/* Among bytes 1 to BLOCK. The short inner loop of fixed length lets the compiler use vectors. */
static size_t count_line_starts(const unsigned char *bytes) {
    size_t total = 0;
    for (const unsigned char *at = bytes; at < bytes + BLOCK; at += 128) {
        uint8_t count = 0;
        for (size_t i = 0; i < 128; i++) {
            count += ((at[i] == '\n') | (at[i] == '\r')) & (at[i + 1] > ' ') & (at[i + 1] != '#');
        }
        total += count;
    }
    return total;
}

bool lines_exceed(const lines *in, size_t first, size_t limit) {
    bool plain = archive_filter_code(in->archive, 0) == ARCHIVE_FILTER_NONE;
    if (!S_ISREG(in->status.st_mode) ||
        (plain && (size_t)in->status.st_size <= 2 * limit)) { /* a line takes two bytes */
        return false;
    }
    rb_error ignored = {0};
    g_autoptr(lines) again = lines_open(in->path, &ignored);
    limit += first - 1; /* whatever the lines before `first` are, they add no more */
    g_autofree unsigned char *bytes = g_malloc0(BLOCK + 1);
    size_t total = 0;
    la_ssize_t count = 0;
    bytes[0] = '\n';
    while (again && total <= limit && (count = archive_read_data(again->archive, bytes + 1, BLOCK)) > 0) {
        memset(bytes + 1 + count, 0, BLOCK - count);
        total += count_line_starts(bytes);
        bytes[0] = bytes[count];
    }
    return total > limit;
}
