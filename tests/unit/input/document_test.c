#include "input/document.h"

#include "support/input_files.h"

static node *parsed(const char *text) {
    rb_error error = {0};
    node *root = document_parse(text, strlen(text), "c.yaml", &error);
    assert_string_equal(error.message, "");
    assert_non_null(root);
    return root;
}

static void assert_refused(const char *text, const char *pattern) {
    rb_error error = {0};
    assert_null(document_parse(text, strlen(text), "c.yaml", &error));
    assert_bad_input(&error, pattern);
}

static void assert_same_tree(const node *a, const node *b) {
    assert_int_equal(a->kind, b->kind);
    assert_int_equal(g_strcmp0(a->key, b->key), 0);
    assert_int_equal(g_strcmp0(a->text, b->text), 0);
    assert_int_equal(a->count, b->count);
    for (size_t i = 0; i < a->count; i++) {
        assert_same_tree(a->items[i], b->items[i]);
    }
}

static void assert_reads_as(const char *text, const char *clean) {
    g_autoptr(node) a = parsed(text), b = parsed(clean);
    assert_same_tree(a, b);
}

TEST(values_keep_their_text_and_the_line_of_their_key) {
    g_autoptr(node) root = parsed("# comment\nstep: 1e-3\nlist:\n  - a\n  - 'null'\nnone: ~\n");
    assert_string_equal(node_text(root, "STEP"), "1e-3");
    assert_string_equal(node_text(root, "none"), "");
    const node *list = node_get(root, "list");
    assert_int_equal(list->line, 3);
    assert_int_equal(list->items[1]->line, 5);
    assert_string_equal(list->items[1]->text, "null");
    assert_null(node_text(root, "list"));
}

TEST(line_ends_a_byte_order_mark_and_document_marks_change_nothing) {
    const char *clean = "a: 1\nb: [x]\n";
    assert_reads_as("\xEF\xBB\xBF"
                    "a: 1\r\nb:\r\n- x\r\n",
                    clean);
    assert_reads_as("a: 1\rb:\r- x", clean);
    assert_reads_as("---\na: 1\nb: [x]\n---\n", clean);
}

TEST(a_value_cut_at_a_comma_is_refused_with_a_hint) {
    assert_refused("a: 1\nb: {step: min(1,T)}", "c.yaml:2: 'min(1'*quotes*");
    assert_refused("steps: [1, min(1, T)]", "c.yaml:1: 'min(1'*quotes*");
    assert_refused("{lambda: 0,01}", "*comma before '01'*point*");
    assert_reads_as("step: min(1,T)", "{step: 'min(1,T)'}");
}

TEST(a_comma_inside_a_number_in_a_list_is_refused) {
    assert_refused("lambda: [0,01]", "c.yaml:1: *'0,01' is two values*");
    assert_refused("horizons: [100, 1,000]", "c.yaml:1: *'1,000' is two values*");
    assert_reads_as("[1,0,10,0.5]", "[1, 0, 10, 0.5]");
}

TEST(a_duplicate_key_is_refused_with_both_lines) {
    assert_refused("a: 1\nb: 2\na: 3\n", "c.yaml:3: duplicate key 'a' on lines 1 and 3*");
}

TEST(an_unknown_key_is_refused_with_the_nearest) {
    const char *const keys[] = {"type", "lambda", NULL};
    g_autoptr(node) wrong = parsed("Type: x\nlamda: 1"), twice = parsed("lambda: 1\nLambda: 2");
    rb_error error = {0};
    node_check_keys(wrong, keys, &error);
    assert_bad_input(&error, "c.yaml:2: unknown key 'lamda'; the nearest is 'lambda'*");
    node_check_keys(twice, keys, &error);
    assert_bad_input(&error, "c.yaml:2: *repeats 'lambda' of line 1*");
}

TEST(own_keys_win_over_merged_ones_and_earlier_maps_over_later) {
    assert_reads_as("[&a {x: 1, y: 1}, &b {y: 2, z: 2}, {<<: [*a, *b], x: 3}]",
                    "[{x: 1, y: 1}, {y: 2, z: 2}, {x: 3, y: 1, z: 2}]");
    assert_reads_as("[{<<: &a {x: 1}}, *a]", "[{x: 1}, {x: 1}]");
    assert_refused("<<: 3", "*merges a map*");
}

TEST(bad_syntax_is_refused_with_its_line) {
    assert_refused("", "c.yaml:1: *empty*");
    assert_refused("a:\n\tb: 1", "c.yaml:2: *not tabs*");
    assert_refused("a: 1\nb: caf\xE9 x\n", "c.yaml:2: *UTF-8*");
    assert_refused("a: 1\n---\nb: 2", "c.yaml:3: a second YAML document*");
    assert_refused("a:\u00A01\nb: 2", "c.yaml:2: *no-break*");
    assert_refused("where: !x y", "*tag*");
    assert_refused("a: *b", "*no anchor*");
}

static char *nested(size_t depth, const char *inside) {
    g_autofree char *open = g_strnfill(depth, '['), *close = g_strnfill(depth, ']');
    return g_strconcat(open, inside, close, NULL);
}

TEST(depth_is_limited_to_64_with_or_without_aliases) {
    g_autofree char *at = nested(64, "x"), *past = nested(65, ""), *open = g_strnfill(100000, '[');
    document_free(parsed(at));
    assert_refused(past, "*limit of 64 levels");
    assert_refused(open, "*limit of 64 levels");
    g_autofree char *anchored = nested(32, ""), *aliased = nested(32, "*a");
    g_autofree char *both = g_strdup_printf("[&a %s, %s]", anchored, aliased);
    assert_refused(both, "*limit of 64 levels");
}

TEST(aliases_are_counted_before_they_are_expanded) {
    g_autoptr(GString) text = g_string_new("- &a x\n");
    for (int name = 'a'; name < 'a' + 9; name++) {
        g_string_append_printf(text, "- &%c [", name + 1);
        for (int i = 0; i < 10; i++) {
            g_string_append_printf(text, "*%c,", name);
        }
        g_string_append(text, "]\n");
    }
    assert_refused(text->str, "*aliases expand past the limit of 16 MB*");
    assert_refused("&a [*a]", "*inside its own anchor*");
}

TEST(a_file_may_have_16_mb_and_not_a_byte_more) {
    g_autofree char *text = g_strnfill(DOCUMENT_MAX_BYTES + 1, ' ');
    text[0] = 'x';
    text[1] = '\n';
    rb_error error = {0};
    g_autoptr(node) root = document_read(file_of_bytes(text, DOCUMENT_MAX_BYTES), &error);
    assert_non_null(root);
    assert_null(document_read(file_of(text), &error));
    assert_bad_input(&error, "*limit of 16 MB*");
    assert_null(document_read("data", &error));
    assert_bad_input(&error, "data: *folder*");
}

TEST(set_replaces_and_adds_values_along_a_dotted_path) {
    g_autoptr(node) root = parsed("problems: [{data: a}]");
    g_autoptr(node) expected = parsed("problems: [{data: b=c.svm, with: {c: [1, 2]}}]");
    rb_error error = {0};
    assert_int_equal(document_set(root, "problems.0.data=b=c.svm", &error), RB_OK);
    assert_int_equal(document_set(root, "problems.0.with.c=[1,2]", &error), RB_OK);
    assert_same_tree(root, expected);
    node_fail(node_get(node_get(root, "problems")->items[0], "data"), &error, "no");
    assert_bad_input(&error, "--set problems.0.data=b=c.svm: no");
    document_set(root, "problems.1.data=x", &error);
    assert_bad_input(&error, "*no position in a list of 1*");
    document_set(root, "problems.0.data.x=1", &error);
    assert_bad_input(&error, "*inside a single value");
    document_set(root, "problems", &error);
    assert_bad_input(&error, "*KEY=VALUE*");
}

static node *random_tree(GRand *random, int depth) {
    g_autofree char *text = random_text(random);
    node *made = node_new(depth ? (node_kind)g_rand_int_range(random, 0, 3) : NODE_TEXT, text);
    for (int left = g_rand_int_range(random, 0, 5); made->kind != NODE_TEXT && left > 0; left--) {
        g_autofree char *key = random_text(random);
        if (!node_get(made, key)) {
            node_add(made, made->kind == NODE_MAP ? key : NULL, random_tree(random, depth - 1));
        }
    }
    return made;
}

TEST(random_trees_read_back_as_written) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 2000; trial++) {
        g_autoptr(node) tree = random_tree(random, 4);
        g_autoptr(GString) text = g_string_new(NULL);
        document_write(tree, text);
        g_autoptr(node) again = parsed(text->str);
        assert_same_tree(again, tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_keep_their_text_and_the_line_of_their_key),
        cmocka_unit_test(line_ends_a_byte_order_mark_and_document_marks_change_nothing),
        cmocka_unit_test(a_value_cut_at_a_comma_is_refused_with_a_hint),
        cmocka_unit_test(a_comma_inside_a_number_in_a_list_is_refused),
        cmocka_unit_test(a_duplicate_key_is_refused_with_both_lines),
        cmocka_unit_test(an_unknown_key_is_refused_with_the_nearest),
        cmocka_unit_test(own_keys_win_over_merged_ones_and_earlier_maps_over_later),
        cmocka_unit_test(bad_syntax_is_refused_with_its_line),
        cmocka_unit_test(depth_is_limited_to_64_with_or_without_aliases),
        cmocka_unit_test(aliases_are_counted_before_they_are_expanded),
        cmocka_unit_test(a_file_may_have_16_mb_and_not_a_byte_more),
        cmocka_unit_test(set_replaces_and_adds_values_along_a_dotted_path),
        cmocka_unit_test(random_trees_read_back_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
