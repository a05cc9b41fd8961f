/* The data files of a plan, each read once however many problems use it. */
#include "sweep/datasets.h"

#include <inttypes.h>

#include "input/dataset.h"

static void free_dataset(void *pointer) {
    dataset *file = pointer;
    rb_data_free(file->data);
    g_free(file);
}

static dataset_options options_of(const description *problem) {
    const node *map = problem->place;
    return (dataset_options){
        node_text(map, "target"),
        {node_text(map, "separator"), node_text(map, "decimal"), node_text(map, "header")}};
}

static char *identity_of(const description *problem, size_t pick) {
    dataset_options given = options_of(problem);
    const char *parts[] = {problem->data->texts[pick], given.target, given.table.separator,
                           given.table.decimal, given.table.header};
    GString *identity = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_string_append_printf(identity, "%s\n", parts[i] ? parts[i] : "");
    }
    return g_string_free(identity, FALSE);
}

/* The numbers are hashed as they were read, so a file that changes meanwhile cannot pass for them. */
static store_key key_of(const rb_data *data) {
    store_key key = {0};
    size_t stored = data->starts ? rb_data_size(data) : data->rows * data->stride;
    key_add(&key, &data->columns, sizeof data->columns);
    key_add(&key, data->labels, data->rows * sizeof(double));
    key_add(&key, data->values, stored * sizeof(double));
    if (data->starts) {
        key_add(&key, data->starts, data->rows * sizeof *data->starts);
        key_add(&key, data->indices, stored * sizeof *data->indices);
    }
    return key;
}

static rb_status read_files(plan *sweep, const description *problem, rb_error *error) {
    for (size_t pick = 0; problem->data && pick < problem->data->count; pick++) {
        g_autofree char *identity = identity_of(problem, pick);
        if (g_hash_table_contains(sweep->datasets, identity)) {
            continue;
        }
        const char *name = problem->data->texts[pick], *base = sweep->settings->base;
        bool as_written = g_path_is_absolute(name) || g_str_equal(base, ".");
        g_autofree char *path = as_written ? g_strdup(name) : g_build_filename(base, name, NULL);
        dataset_options options = options_of(problem);
        rb_data *data = dataset_read(path, &options, error);
        if (!data) {
            return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? error->status
                                                             : node_blame(problem->data->place, error);
        }
        dataset file = {name, data, key_of(data)};
        g_hash_table_insert(sweep->datasets, g_steal_pointer(&identity), g_memdup2(&file, sizeof file));
    }
    for (size_t i = 0; i < problem->part_count; i++) {
        if (read_files(sweep, &problem->parts[i], error)) {
            return error->status;
        }
    }
    return RB_OK;
}

rb_status datasets_read(plan *sweep, rb_error *error) {
    rb_status status = RB_OK;
    sweep->datasets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_dataset);
    for (size_t i = 0; i < sweep->settings->problem_count && !status; i++) {
        status = read_files(sweep, &sweep->settings->problems[i].problem, error);
    }
    return status;
}

const dataset *dataset_of(const plan *sweep, const description *problem, size_t choice) {
    static const rb_data no_rows;
    static const dataset unread = {.data = (rb_data *)&no_rows};
    if (!problem->data || !sweep->datasets) {
        return problem->data ? &unread : NULL;
    }
    g_autofree char *identity = identity_of(problem, axis_pick(problem->data, choice));
    return g_hash_table_lookup(sweep->datasets, identity);
}

void datasets_list(const plan *sweep, node *map) {
    g_autoptr(GList) identities = g_list_sort(g_hash_table_get_keys(sweep->datasets), (GCompareFunc)strcmp);
    for (const GList *each = identities; each; each = each->next) {
        const dataset *file = g_hash_table_lookup(sweep->datasets, each->data);
        g_autofree char *hash = g_strdup_printf("%016" PRIx64 "%016" PRIx64, file->key.high, file->key.low);
        if (!node_get(map, file->name)) {
            node_add(map, file->name, node_new(NODE_TEXT, hash));
        }
    }
}

double datasets_bytes(const plan *sweep) {
    g_autoptr(GList) files = g_hash_table_get_values(sweep->datasets);
    double bytes = 0;
    for (const GList *each = files; each; each = each->next) {
        const rb_data *data = ((const dataset *)each->data)->data;
        bytes += (data->starts ? 12.0 : 8.0) * rb_data_size(data) + 16.0 * data->rows;
    }
    return bytes;
}
