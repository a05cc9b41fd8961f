#include "results/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "results/files.h"
#include "results/ledger.h"
#include "results/terminal.h"

struct folder {
    char *path, *staged, *ledger;
    int lock;
    bool alone;            /* no shard can be at work here */
    GHashTable *published; /* the ledger's entries, by name */
};

char *folder_path(const folder *results, const char *name) {
    return g_build_filename(results->path, name, NULL);
}

char *folder_work_path(const folder *results, const char *name) {
    return g_build_filename(results->path, ".work", name, NULL);
}

char *folder_staged_path(folder *results, const char *name) {
    char *path = g_build_filename(results->staged, name, NULL);
    make_parents(path);
    return path;
}

rb_status folder_append(folder *results, const char *name, const GString *text, rb_error *error) {
    g_autofree char *path = g_build_filename(results->staged, name, NULL);
    return append_to_file(path, text->str, text->len, error);
}

bool folder_is_shared(const folder *results) {
    return !results->alone;
}

typedef enum file_state { ABSENT, HASHED, OBSTACLE } file_state;

static file_state inspect(const char *root, const char *name, store_key *hash) {
    g_autofree char *path = g_build_filename(root, name, NULL);
    struct stat about;
    rb_error unreadable;
    *hash = (store_key){0};
    if (lstat(path, &about)) {
        return errno == ENOENT ? ABSENT : OBSTACLE;
    }
    return S_ISREG(about.st_mode) && !key_add_file(hash, path, &unreadable) ? HASHED : OBSTACLE;
}

static bool has_hash(const folder *results, const ledger_entry *entry) {
    store_key hash;
    return inspect(results->path, entry->name, &hash) == HASHED && key_equal(hash, entry->hash);
}

bool folder_is_edited(const folder *results, const char *name) {
    const ledger_entry *entry = g_hash_table_lookup(results->published, name);
    store_key hash;
    return inspect(results->path, name, &hash) != ABSENT && !(entry && key_equal(hash, entry->hash));
}

/* Also settles what a crash left half moved. */
static rb_status load_ledger(folder *results, rb_error *error) {
    g_autoptr(GPtrArray) ledger = ledger_read(results->ledger, error);
    if (!ledger) {
        return error->status;
    }
    g_hash_table_remove_all(results->published);
    for (size_t i = 0; i < ledger->len; i++) {
        ledger_entry *entry = ledger->pdata[i];
        if (!entry->moving || has_hash(results, entry)) {
            g_hash_table_replace(results->published, entry->name, entry);
            ledger->pdata[i] = NULL;
        }
    }
    return RB_OK;
}

/* The kernel drops the lock when its holder dies, so it is never stale. */
static rb_status take_lock(folder *results, bool shard, rb_error *error) {
    g_autofree char *work = folder_work_path(results, NULL), *path = folder_work_path(results, "lock");
    if (!results->path[0] ||
        (g_file_test(results->path, G_FILE_TEST_EXISTS) && !g_file_test(results->path, G_FILE_TEST_IS_DIR))) {
        return rb_fail(error, RB_BAD_INPUT, "'%s' is not a folder; name another for the results",
                       results->path);
    }
    if (g_mkdir_with_parents(work, 0777)) {
        return fail_on_file(error, "create", work);
    }
    results->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (results->lock < 0) {
        return fail_on_file(error, "write", path);
    }
    if (flock(results->lock, (shard ? LOCK_SH : LOCK_EX) | LOCK_NB)) {
        return errno != EWOULDBLOCK
                   ? fail_on_file(error, "lock", path)
                   : rb_fail(error, RB_BAD_INPUT,
                             "%s is in use by another ratebench; wait for it, or name another folder",
                             results->path);
    }
    results->alone = !shard;
    return RB_OK;
}

rb_status folder_discard(folder *results, rb_error *error) {
    return results->alone ? remove_tree(results->staged, error) : RB_OK;
}

folder *folder_open(const char *path, bool shard, rb_error *error) {
    g_autoptr(folder) results = g_new0(folder, 1);
    results->path = g_strdup(path);
    results->staged = folder_work_path(results, "staged");
    results->ledger = folder_work_path(results, "ledger");
    results->lock = -1;
    results->published = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    if (take_lock(results, shard, error) || folder_discard(results, error) || load_ledger(results, error)) {
        return NULL;
    }
    return g_steal_pointer(&results);
}

void folder_free(folder *results) {
    if (!results) {
        return;
    }
    rb_error left_for_the_next_run;
    folder_discard(results, &left_for_the_next_run);
    if (results->lock >= 0) {
        close(results->lock);
    }
    g_hash_table_unref(results->published);
    g_free(results->ledger);
    g_free(results->staged);
    g_free(results->path);
    g_free(results);
}

/* What one call of folder_publish does. Each list is a ledger. */
typedef struct change {
    folder *results;
    folder_section section;
    GPtrArray *coming, *going, *staying;
} change;

static bool is_edited_script(const folder *results, const char *name) {
    return g_str_has_suffix(name, ".gp") && folder_is_edited(results, name);
}

/* A file that the ledger lacks may be replaced only by the same bytes, which mends a lost ledger. */
static rb_status plan_file(change *plan, const char *name, rb_error *error) {
    const folder *results = plan->results;
    store_key hash, old;
    if (inspect(results->staged, name, &hash) != HASHED) {
        return rb_fail(error, RB_FAILURE, "cannot read %s/%s", results->staged, name);
    }
    bool listed = g_hash_table_contains(results->published, name);
    file_state state = listed ? ABSENT : inspect(results->path, name, &old);
    bool identical = state == HASHED && key_equal(hash, old);
    if (!identical && is_edited_script(results, name)) {
        return RB_OK;
    }
    if (state != ABSENT && !identical) {
        g_autofree char *path = folder_path(results, name);
        return rb_fail(
            error, RB_BAD_INPUT,
            "%s is in the way, and ratebench has no record of writing it; move it, or name another "
            "folder",
            path);
    }
    ledger_add(plan->coming, name, plan->section, hash)->moving = true;
    return RB_OK;
}

static rb_status plan_coming(change *plan, const char *inside, rb_error *error) {
    g_autofree char *path = g_build_filename(plan->results->staged, inside, NULL);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) listing = g_dir_open(path, 0, &failure);
    if (!listing) {
        return failure->code == G_FILE_ERROR_NOENT ? RB_OK
                                                   : rb_fail(error, RB_FAILURE, "%s", failure->message);
    }
    for (const char *base; (base = g_dir_read_name(listing));) {
        g_autofree char *name = g_build_filename(inside, base, NULL);
        g_autofree char *full = g_build_filename(path, base, NULL);
        if ((g_file_test(full, G_FILE_TEST_IS_DIR) ? plan_coming : plan_file)(plan, name, error)) {
            return error->status;
        }
    }
    return RB_OK;
}

static void plan_going(change *plan) {
    const folder *results = plan->results;
    GHashTableIter each;
    g_hash_table_iter_init(&each, results->published);
    for (ledger_entry *entry; g_hash_table_iter_next(&each, NULL, (void **)&entry);) {
        g_autofree char *staged = g_build_filename(results->staged, entry->name, NULL);
        bool retired = entry->section >= plan->section || g_file_test(staged, G_FILE_TEST_EXISTS);
        store_key hash;
        if (!retired || is_edited_script(results, entry->name)) {
            ledger_add(plan->staying, entry->name, entry->section, entry->hash);
        } else if (inspect(results->path, entry->name, &hash) != ABSENT) {
            ledger_add(plan->going, entry->name, entry->section, hash)->moving = true;
        }
    }
}

static int manifest_last(const void *a, const void *b) {
    const char *first = (*(ledger_entry *const *)a)->name, *second = (*(ledger_entry *const *)b)->name;
    int order = g_str_equal(first, "manifest.yaml") - g_str_equal(second, "manifest.yaml");
    return order ? order : strcmp(first, second);
}

/* Writes the ledger as it must stand while the files move, or else afterwards. */
static rb_status record(const change *plan, bool moving, rb_error *error) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (size_t i = 0; i < plan->coming->len; i++) {
        ((ledger_entry *)plan->coming->pdata[i])->moving = moving;
    }
    g_ptr_array_extend(all, plan->staying, NULL, NULL);
    if (moving) {
        g_ptr_array_extend(all, plan->going, NULL, NULL);
    }
    g_ptr_array_extend(all, plan->coming, NULL, NULL);
    return ledger_write(all, plan->results->ledger, error);
}

/* A file that was changed since we wrote it may hold someone's work, so it is set aside. */
static rb_status retire(const folder *results, const ledger_entry *found, rb_error *error) {
    const ledger_entry *written = g_hash_table_lookup(results->published, found->name);
    g_autofree char *path = folder_path(results, found->name);
    if (key_equal(found->hash, written->hash)) {
        return unlink(path) ? fail_on_file(error, "replace", path) : RB_OK;
    }
    g_autofree char *name = g_build_filename("edited", found->name, NULL);
    g_autofree char *aside = folder_work_path(results, name);
    note("%s had been changed; that version is now %s", path, aside);
    return move_file(path, aside, error);
}

static rb_status move_files(const change *plan, rb_error *error) {
    const folder *results = plan->results;
    for (size_t i = plan->going->len; i-- > 0;) {
        if (retire(results, plan->going->pdata[i], error)) {
            return error->status;
        }
    }
    for (size_t i = 0; i < plan->coming->len; i++) {
        const ledger_entry *entry = plan->coming->pdata[i];
        g_autofree char *from = g_build_filename(results->staged, entry->name, NULL);
        g_autofree char *to = folder_path(results, entry->name);
        if (move_file(from, to, error)) {
            return error->status;
        }
    }
    for (size_t i = 0; i < plan->going->len; i++) {
        g_autofree char *parent = g_path_get_dirname(((ledger_entry *)plan->going->pdata[i])->name);
        g_autofree char *path = folder_path(results, parent);
        rmdir(path); /* only if it is now empty */
    }
    return RB_OK;
}

static rb_status publish(folder *results, folder_section section, rb_error *error) {
    g_autoptr(GPtrArray) coming = ledger_new(), going = ledger_new(), staying = ledger_new();
    change plan = {results, section, coming, going, staying};
    if (plan_coming(&plan, "", error)) {
        return error->status;
    }
    plan_going(&plan);
    g_ptr_array_sort(coming, manifest_last);
    g_ptr_array_sort(going, manifest_last);
    g_ptr_array_sort(staying, manifest_last);
    bool failed = record(&plan, true, error) || move_files(&plan, error) || record(&plan, false, error);
    return failed ? error->status : RB_OK;
}

rb_status folder_publish(folder *results, folder_section section, rb_error *error) {
    rb_error later;
    rb_status status = publish(results, section, error);
    rb_error *first = status ? &later : error;
    return folder_discard(results, first) || load_ledger(results, first) ? error->status : status;
}
