#include "results/store.h"

#include <glob.h>

#include "scratch.h"

static store_key key_of(size_t number) {
    store_key key = {0};
    key_add(&key, &number, sizeof number);
    return key;
}

static char *contents_of(size_t number, size_t size) {
    char *bytes = g_malloc(size + 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (char)(number + i * i / 7);
    }
    return bytes;
}

static bool put(store *work, size_t number, size_t size) {
    g_autofree char *bytes = contents_of(number, size);
    g_autoptr(store_draft) draft = draft_new(work);
    rb_error failure;
    return !draft_write(draft, bytes, size / 3, &failure) &&
           !draft_write(draft, bytes + size / 3, size - size / 3, &failure) &&
           !draft_commit(draft, key_of(number), &failure);
}

static bool has(store *work, size_t number, size_t size) {
    g_autofree char *expected = contents_of(number, size), *bytes = g_malloc(size + 1);
    const store_record *record = store_find(work, key_of(number));
    rb_error failure;
    return record && store_size(record) == size && !store_read(work, record, 0, bytes, size, &failure) &&
           memcmp(bytes, expected, size) == 0;
}

static GStrv logs_of(const folder *results) {
    g_autofree char *pattern = folder_work_path(results, "log-*");
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    GStrv paths = g_strdupv(found.gl_pathv);
    globfree(&found);
    return paths;
}

TEST(keys_tell_the_same_bytes_in_other_pieces_apart) {
    store_key left = {0}, right = {0}, none = {0}, empty = {0};
    key_add(&left, "ab", 2);
    key_add(&left, "c", 1);
    key_add(&right, "a", 1);
    key_add(&right, "bc", 2);
    key_add_text(&none, NULL);
    key_add_text(&empty, "");
    assert_false(key_equal(left, right));
    assert_false(key_equal(none, empty));
    assert_int_equal(key_add_program(&left, &error), RB_OK);
    assert_int_equal(key_add_file(&left, "/", &error), RB_BAD_INPUT);
}

TEST(records_from_several_threads_are_found_at_once_and_by_the_next_process) {
    enum { COUNT = 2000, LARGE = 9000001 };
    g_autoptr(folder) results = open_scratch();
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(store) work = store_open(results, &error);
        size_t found = 0;
#pragma omp parallel for num_threads(4) schedule(dynamic) reduction(+ : found)
        for (size_t i = 0; i < COUNT; i++) {
            size_t size = i % 1000 == 7 ? LARGE : i;
            found += (pass || put(work, i, size)) && has(work, i, size);
        }
        assert_int_equal(found, COUNT);
        assert_null(store_find(work, key_of(COUNT)));
    }
    g_auto(GStrv) logs = logs_of(results);
    assert_int_equal(g_strv_length(logs), 1);
}

TEST(a_read_past_the_end_of_a_record_fails) {
    g_autoptr(folder) results = open_scratch();
    g_autoptr(store) work = store_open(results, &error);
    char bytes[8];
    assert_true(put(work, 0, 10) && put(work, 1, 10));
    assert_int_equal(store_read(work, store_find(work, key_of(0)), 3, bytes, 8, &error), RB_FAILURE);
}

TEST(a_flipped_or_lost_byte_costs_only_its_own_record) {
    enum { COUNT = 3, SIZE = 20 };
    g_autoptr(folder) results = open_scratch();
    store *work = store_open(results, &error);
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(put(work, i, SIZE));
    }
    store_free(work);
    g_auto(GStrv) logs = logs_of(results);
    g_autofree char *whole = NULL;
    size_t length = 0;
    assert_true(g_file_get_contents(logs[0], &whole, &length, NULL));
    for (size_t trial = 0; trial < 2 * length; trial++) {
        size_t at = trial / 2;
        g_autoptr(GString) damaged = g_string_new_len(whole, length);
        damaged->str[at] ^= 0x10;
        g_string_erase(damaged, at, trial % 2);
        remove(logs[0]);
        assert_int_equal(append_to_file(logs[0], damaged->str, damaged->len, &error), RB_OK);
        g_autoptr(store) again = store_open(results, &error);
        for (size_t i = 0; i < COUNT; i++) {
            assert_true(i == at * COUNT / length ? !store_find(again, key_of(i)) : has(again, i, SIZE));
        }
    }
}

TEST(compaction_drops_only_what_went_unused) {
    enum { LARGE = 6000000 };
    g_autoptr(folder) results = open_scratch();
    store *work = store_open(results, &error);
    assert_true(put(work, 0, LARGE) && put(work, 1, 100));
    store_free(work);
    work = store_open(results, &error);
    assert_true(has(work, 1, 100) && put(work, 2, 50));
    assert_int_equal(store_compact(work, &error), RB_OK);
    assert_true(has(work, 1, 100) && has(work, 2, 50) && put(work, 3, 10));
    store_free(work);
    g_autoptr(store) again = store_open(results, &error);
    assert_true(has(again, 1, 100) && has(again, 2, 50) && has(again, 3, 10));
    assert_null(store_find(again, key_of(0)));
}

TEST(many_logs_are_merged_without_loss) {
    enum { COUNT = 70 };
    g_autoptr(folder) results = open_scratch();
    for (size_t i = 0; i < COUNT; i++) {
        g_autoptr(store) work = store_open(results, &error);
        assert_true(put(work, i, 10));
        assert_int_equal(store_compact(work, &error), RB_OK);
    }
    g_auto(GStrv) logs = logs_of(results);
    assert_at_most(g_strv_length(logs), 10);
    g_autoptr(store) work = store_open(results, &error);
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(has(work, i, 10));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_tell_the_same_bytes_in_other_pieces_apart),
        scratch_test(records_from_several_threads_are_found_at_once_and_by_the_next_process),
        scratch_test(a_read_past_the_end_of_a_record_fails),
        scratch_test(a_flipped_or_lost_byte_costs_only_its_own_record),
        scratch_test(compaction_drops_only_what_went_unused),
        scratch_test(many_logs_are_merged_without_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
