#include <dlfcn.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scratch.h"

/* These two stand in front of the C library's, to kill the process at its n-th change to the folder. */
static int changes_left = -1;

static void count_change(void) {
    if (changes_left >= 0 && changes_left-- == 0) {
        raise(SIGKILL);
    }
}

int rename(const char *old, const char *new) {
    count_change();
    return ((int (*)(const char *, const char *))dlsym(RTLD_NEXT, "rename"))(old, new);
}

int unlink(const char *name) {
    count_change();
    return ((int (*)(const char *))dlsym(RTLD_NEXT, "unlink"))(name);
}

static void stage(folder *results, const char *name, const char *text) {
    g_autoptr(GString) contents = g_string_new(text);
    assert_int_equal(folder_append(results, name, contents, &error), RB_OK);
}

static rb_status publish(folder_section section, const char *text, const char *names) {
    g_autoptr(folder) results = open_scratch();
    g_auto(GStrv) each = g_strsplit(names, " ", 0);
    for (char **name = each; *name; name++) {
        stage(results, *name, text);
    }
    return folder_publish(results, section, &error);
}

static void write_by_hand(const char *name, const char *text) {
    g_autofree char *path = g_build_filename(scratch, name, NULL);
    remove(path);
    assert_int_equal(append_to_file(path, text, strlen(text), &error), RB_OK);
}

/* NULL asks whether the file is absent. */
static bool holds(const char *name, const char *text) {
    g_autofree char *path = g_build_filename(scratch, name, NULL), *found = NULL;
    return text ? g_file_get_contents(path, &found, NULL, NULL) && g_str_equal(found, text)
                : !g_file_test(path, G_FILE_TEST_EXISTS);
}

TEST(shards_share_a_folder_and_nothing_else_does) {
    folder *first = folder_open(scratch, true, &error), *second = folder_open(scratch, true, &error);
    assert_true(first && second);
    assert_null(folder_open(scratch, false, &error));
    folder_free(first);
    folder_free(second);
    g_autoptr(folder) plain = open_scratch();
    assert_false(folder_is_shared(plain));
    assert_null(folder_open(scratch, true, &error));
    assert_null(folder_open(scratch, false, &error));
    assert_non_null(strstr(error.message, "in use"));
}

TEST(new_tables_retire_the_old_ones_and_their_report_but_not_the_users_files) {
    assert_int_equal(publish(SECTION_TABLES, "old", "a.csv traces/b.csv surfaces/c.csv"), RB_OK);
    assert_int_equal(publish(SECTION_REPORT, "old", "report.html"), RB_OK);
    assert_true(holds("a.csv", "old"));
    write_by_hand("traces/mine.csv", "mine");
    assert_int_equal(publish(SECTION_TABLES, "new", "a.csv"), RB_OK);
    assert_true(holds("a.csv", "new") && holds("traces/mine.csv", "mine"));
    assert_true(holds("traces/b.csv", NULL) && holds("surfaces", NULL) && holds("report.html", NULL));
}

TEST(a_users_file_in_the_way_is_refused_and_nothing_changes) {
    assert_int_equal(publish(SECTION_TABLES, "old", "a.csv"), RB_OK);
    write_by_hand("b.csv", "mine");
    assert_int_equal(publish(SECTION_TABLES, "new", "a.csv b.csv"), RB_BAD_INPUT);
    assert_non_null(strstr(error.message, "b.csv"));
    assert_int_equal(publish(SECTION_TABLES, "new", "b.csv/c.csv"), RB_BAD_INPUT);
    assert_true(holds("a.csv", "old") && holds("b.csv", "mine"));
}

TEST(an_edited_script_stays_and_another_edited_file_is_set_aside) {
    const char *names = "figures/a.gp figures/b.gp figures/a.svg";
    assert_int_equal(publish(SECTION_REPORT, "old", names), RB_OK);
    write_by_hand("figures/a.gp", "mine");
    write_by_hand("figures/a.svg", "drawn");
    assert_int_equal(publish(SECTION_TABLES, "new", "a.csv"), RB_OK);
    assert_int_equal(publish(SECTION_REPORT, "new", names), RB_OK);
    assert_true(holds("figures/a.gp", "mine") && holds("figures/b.gp", "new"));
    assert_true(holds("figures/a.svg", "new") && holds(".work/edited/figures/a.svg", "drawn"));
    g_autoptr(folder) results = open_scratch();
    assert_true(folder_is_edited(results, "figures/a.gp"));
    assert_false(folder_is_edited(results, "figures/b.gp") || folder_is_edited(results, "figures/c.gp"));
}

TEST(a_lost_ledger_is_mended_by_publishing_the_same_bytes) {
    assert_int_equal(publish(SECTION_TABLES, "old", "a.csv"), RB_OK);
    write_by_hand(".work/ledger", "rubbish\n");
    assert_int_equal(publish(SECTION_TABLES, "old", "a.csv"), RB_OK);
    assert_int_equal(publish(SECTION_TABLES, "new", "a.csv"), RB_OK);
}

TEST(a_ledger_cannot_reach_outside_its_folder) {
    write_by_hand("mine", "mine");
    write_by_hand("out/.work/ledger", "0 0 00000000000000000000000000000000 ../mine\n");
    g_autofree char *path = g_build_filename(scratch, "out", NULL);
    g_autoptr(folder) results = folder_open(path, false, &error);
    assert_int_equal(folder_publish(results, SECTION_TABLES, &error), RB_OK);
    assert_true(holds("mine", "mine"));
}

static bool killed_while_publishing(int changes) {
    pid_t child = fork();
    if (child == 0) {
        changes_left = changes;
        _exit(publish(SECTION_TABLES, "new", "manifest.yaml both.csv new.csv"));
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status != 0;
}

TEST(a_kill_at_any_moment_neither_mixes_files_nor_confuses_whose_they_are) {
    int moment = 0;
    for (bool killed = true; killed; moment++) {
        assert_int_equal(remove_tree(scratch, &error), RB_OK);
        assert_int_equal(publish(SECTION_TABLES, "old", "manifest.yaml both.csv old.csv"), RB_OK);
        killed = killed_while_publishing(moment);
        int old = holds("manifest.yaml", "old") + holds("both.csv", "old") + holds("old.csv", "old");
        int new = holds("manifest.yaml", "new") + holds("both.csv", "new") + holds("new.csv", "new");
        assert_true(old == 0 || new == 0);
        assert_true(holds("manifest.yaml", NULL) || old + new == 3);

        const char *vacant = holds("new.csv", NULL) ? "new.csv" : "old.csv";
        const char *other = holds("new.csv", NULL) ? "old.csv" : "new.csv";
        write_by_hand(vacant, "mine");
        assert_int_equal(publish(SECTION_TABLES, "last", "both.csv"), RB_OK);
        assert_true(holds("both.csv", "last") && holds(vacant, "mine"));
        assert_true(holds("manifest.yaml", NULL) && holds(other, NULL));
    }
    assert_true(moment > 6);
}

TEST(file_names_are_safe_and_differ_even_where_case_is_ignored) {
    g_autofree char *long_a = g_strnfill(300, 'a'), *long_b = g_strnfill(301, 'a');
    g_autofree char *made = safe_file_name("a b");
    const char *texts[] = {"",    ".",   "..", "../x", "a/b",  "a__b", "a_/b", "a/_b", "a_b",  "a b", "A_b",
                           "-rf", "`x`", "é",  "è",    long_a, long_b, made,   "a\nb", "a--b", "a-",  "a---"};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *name = safe_file_name(texts[i]);
        assert_true(g_regex_match_simple("^[A-Za-z0-9_][A-Za-z0-9._-]{0,99}$", name, 0, 0));
        assert_false(strstr(name, "--") || g_str_has_suffix(name, "-"));
        assert_true(g_hash_table_add(seen, g_ascii_strdown(name, -1)));
    }
    g_autofree char *plain = safe_file_name("least-squares");
    assert_string_equal(plain, "least-squares");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(shards_share_a_folder_and_nothing_else_does),
        scratch_test(new_tables_retire_the_old_ones_and_their_report_but_not_the_users_files),
        scratch_test(a_users_file_in_the_way_is_refused_and_nothing_changes),
        scratch_test(an_edited_script_stays_and_another_edited_file_is_set_aside),
        scratch_test(a_lost_ledger_is_mended_by_publishing_the_same_bytes),
        scratch_test(a_ledger_cannot_reach_outside_its_folder),
        scratch_test(a_kill_at_any_moment_neither_mixes_files_nor_confuses_whose_they_are),
        cmocka_unit_test(file_names_are_safe_and_differ_even_where_case_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
