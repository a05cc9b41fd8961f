#include "base/share.h"

#include "support/testing.h"

enum { PARTS = 13, ROUNDS = 200 };

typedef struct tally {
    int threads;
    size_t round, visits[PARTS], faults[PARTS];
} tally;

static void visit(void *context, size_t part) {
    tally *counts = context;
    counts->faults[part] += counts->visits[part]++ != counts->round;
}

static void share_many_times(void *context) {
    tally *counts = context;
    for (; counts->round < ROUNDS; counts->round++) {
        rb_share(counts->threads, PARTS, visit, counts);
    }
}

TEST(each_part_is_done_once_and_before_the_next_round) {
    for (int threads = 0; threads <= PARTS + 2; threads += 3) {
        for (int standing = 1; standing <= 3; standing++) {
            tally counts = {threads};
            rb_stand_by(standing, share_many_times, &counts);
            for (size_t part = 0; part < PARTS; part++) {
                assert_int_equal(counts.visits[part], ROUNDS);
                assert_int_equal(counts.faults[part], 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_part_is_done_once_and_before_the_next_round)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
