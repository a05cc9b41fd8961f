#include "config/config.h"
#include "fuzz/checks.h"
#include "input/document.h"

static void check_round_trip(const node *root) {
    rb_error error = {0};
    g_autoptr(GString) text = g_string_new(NULL), same = g_string_new(NULL);
    document_write(root, text);
    g_autoptr(node) again = document_parse(text->str, text->len, "written", &error);
    g_assert(again || text->len > DOCUMENT_MAX_BYTES);
    if (again) {
        document_write(again, same);
        g_assert(g_string_equal(text, same));
    }
}

static void check_config(const node *root) {
    rb_error error = {0};
    g_autoptr(registry) known = registry_new((const char *const[]){NULL}, &error);
    g_autoptr(config) settings = config_parse(root, ".", known, &error);
    if (!settings) {
        check_refusal(&error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    rb_error error = {0};
    g_autoptr(node) root = document_parse((const char *)bytes, count, "config.yaml", &error);
    if (!root) {
        check_refusal(&error);
        return 0;
    }
    check_round_trip(root);
    if (count % 4 == 0 && document_set(root, "problems.0.lambda=[1, 2]", &error)) {
        check_refusal(&error);
    }
    check_config(root);
    return 0;
}
