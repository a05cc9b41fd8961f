#include "config/registry.h"

#include "config/plugin.h"

/* Our copy of a plug-in's method or problem type. */
typedef struct addition {
    union {
        rb_method method;
        rb_problem_type problem;
    };
    store_key key;
} addition;

struct registry {
    GPtrArray *methods, *problems; /* NULL-terminated */
    GHashTable *additions;
};

/* Every kind of table entry starts with its name. */
G_STATIC_ASSERT(offsetof(rb_method, name) == 0 && offsetof(rb_problem_type, name) == 0 &&
                offsetof(rb_constraint_type, name) == 0 && offsetof(rb_class, name) == 0);

static const void *find(const void *table, const char *what, const char *name, rb_error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char **const *entry = table; *entry; entry++) {
        if (g_ascii_strcasecmp(**entry, name) == 0) {
            return *entry;
        }
        g_ptr_array_add(names, **entry);
    }
    g_ptr_array_add(names, NULL);
    rb_fail_unknown(error, what, name, (const char *const *)names->pdata);
    return NULL;
}

static GPtrArray *copy_table(const void *table) {
    GPtrArray *copy = g_ptr_array_new();
    for (void *const *entry = table; *entry; entry++) {
        g_ptr_array_add(copy, *entry);
    }
    g_ptr_array_add(copy, NULL);
    return copy;
}

/* `lack` is what is wrong with the entry, or NULL. */
static rb_status add(registry *known, GPtrArray *table, const char *what, const addition *entry,
                     const char *lack, rb_error *error) {
    const char *name = *(const char *const *)entry;
    rb_error unknown;
    if (!name || !name[0]) {
        return rb_fail(error, RB_BAD_INPUT, "a %s has no name", what);
    }
    if (lack) {
        return rb_fail(error, RB_BAD_INPUT, "the %s '%s' %s", what, name, lack);
    }
    if (find(table->pdata, what, name, &unknown)) {
        return rb_fail(error, RB_BAD_INPUT, "there is a %s named '%s' already; give yours another name", what,
                       name);
    }
    addition *copy = g_memdup2(entry, sizeof *entry);
    g_hash_table_add(known->additions, copy);
    g_ptr_array_insert(table, table->len - 1, copy);
    return RB_OK;
}

static rb_status add_method(registry *known, rb_method method, store_key key, rb_error *error) {
    const char *lack = !method.step                  ? "has no step function"
                       : method.vectors > RB_VECTORS ? "asks for more than RB_VECTORS vectors"
                                                     : NULL;
    method.summary = method.summary ? method.summary : "";
    return add(known, known->methods, "method", &(addition){.method = method, .key = key}, lack, error);
}

static rb_status add_problem(registry *known, rb_problem_type type, store_key key, rb_error *error) {
    const char *lack = type.build ? NULL : "has no build function";
    type.summary = type.summary ? type.summary : "";
    type.flags |= RB_UNVERIFIED;
    return add(known, known->problems, "problem type", &(addition){.problem = type, .key = key}, lack, error);
}

static rb_status add_plugin(registry *known, const char *path, GHashTable *loaded, rb_error *error) {
    store_key key = {0};
    const rb_plugin *plugin = plugin_load(path, &key, error);
    if (!plugin) {
        return error->status;
    }
    if (!g_hash_table_add(loaded, (void *)plugin)) {
        return RB_OK; /* the same file was named twice */
    }
    for (size_t i = 0; i < RB_PLUGIN_ENTRIES; i++) {
        if ((plugin->methods[i] && add_method(known, *plugin->methods[i], key, error)) ||
            (plugin->problems[i] && add_problem(known, *plugin->problems[i], key, error))) {
            return error->status;
        }
    }
    return RB_OK;
}

registry *registry_new(const char *const *plugins, rb_error *error) {
    g_autoptr(GHashTable) loaded = g_hash_table_new(NULL, NULL);
    g_autoptr(registry) known = g_new(registry, 1);
    known->methods = copy_table(rb_methods);
    known->problems = copy_table(rb_problem_types);
    known->additions = g_hash_table_new_full(NULL, NULL, g_free, NULL);
    for (; plugins && *plugins; plugins++) {
        if (add_plugin(known, *plugins, loaded, error)) {
            rb_fail_in(error, "plug-in %s", *plugins);
            return NULL;
        }
    }
    return g_steal_pointer(&known);
}

void registry_free(registry *known) {
    if (known) {
        g_hash_table_unref(known->additions);
        g_ptr_array_unref(known->problems);
        g_ptr_array_unref(known->methods);
        g_free(known);
    }
}

const rb_method *const *registry_methods(const registry *known) {
    return (const rb_method *const *)known->methods->pdata;
}

const rb_problem_type *const *registry_problems(const registry *known) {
    return (const rb_problem_type *const *)known->problems->pdata;
}

const rb_method *registry_method(const registry *known, const char *name, rb_error *error) {
    return find(known->methods->pdata, "method", name, error);
}

const rb_problem_type *registry_problem(const registry *known, const char *name, rb_error *error) {
    return find(known->problems->pdata, "problem type", name, error);
}

const rb_constraint_type *find_constraint(const char *name, rb_error *error) {
    return find(rb_constraint_types, "constraint", name, error);
}

const rb_class *find_class(const char *name, rb_error *error) {
    return find(rb_classes, "class", name, error);
}

void registry_add_to_key(const registry *known, const void *provided, store_key *key) {
    const addition *entry = g_hash_table_lookup(known->additions, provided);
    if (entry) {
        key_add(key, &entry->key, sizeof entry->key);
    }
}
