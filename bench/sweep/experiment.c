#include "sweep/experiment.h"

#include <unistd.h>

#define PENDING "pending.yaml"

void experiment_clear(experiment *job) {
    plan_free(job->sweep);
    g_clear_pointer(&job->work, store_free);
    g_clear_pointer(&job->results, folder_free);
    config_free(job->settings);
    registry_free(job->known);
    g_clear_pointer(&job->root, document_free);
    g_free(job->base);
    g_free(job->name);
}

rb_status experiment_read(experiment *job, const char *const *plugins, rb_error *error) {
    bool read = (job->known = registry_new(plugins, error)) &&
                (job->settings = config_parse(job->root, job->base, job->known, error));
    return read ? RB_OK : error->status;
}

rb_status experiment_open(experiment *job, const char *path, bool shard, rb_error *error) {
    bool open = (job->results || (job->results = folder_open(path, shard, error))) &&
                (job->work || (job->work = store_open(job->results, error)));
    if (job->sweep) {
        job->sweep->work = job->work;
    }
    return open ? RB_OK : error->status;
}

const char *experiment_title(const experiment *job) {
    return job->settings->title ? job->settings->title : job->name;
}

rb_status experiment_mark_pending(const experiment *job, rb_error *error) {
    g_autoptr(node) pending = node_new(NODE_MAP, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) failure = NULL;
    g_autofree char *base = g_canonicalize_filename(job->base, NULL),
                    *path = folder_work_path(job->results, PENDING);
    node_add(pending, "base", node_new(NODE_TEXT, base));
    node_add(pending, "name", node_new(NODE_TEXT, job->name));
    node_add(pending, "config", node_copy(job->root));
    document_write(pending, text);
    if (!g_file_set_contents_full(path, text->str, (gssize)text->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666,
                                  &failure)) {
        return rb_fail(error, RB_FAILURE, "cannot write %s: %s", path, failure->message);
    }
    return RB_OK;
}

void experiment_mark_done(const experiment *job) {
    g_autofree char *path = folder_work_path(job->results, PENDING);
    unlink(path);
}

rb_status experiment_load_pending(experiment *job, rb_error *error) {
    g_autofree char *path = folder_work_path(job->results, PENDING);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return RB_OK;
    }
    g_autoptr(node) pending = document_read(path, error);
    if (!pending) {
        return error->status;
    }
    if (node_get(pending, "config") && node_text(pending, "base") && node_text(pending, "name")) {
        job->root = node_copy(node_get(pending, "config"));
        job->base = g_strdup(node_text(pending, "base"));
        job->name = g_strdup(node_text(pending, "name"));
    }
    return RB_OK;
}
