/* From a transcript to its program: the inequalities of the class, and then the metric. */
#pragma once

#include "worst_case/builder.h"
#include "worst_case/transcript.h"

/* Where the program keeps what goes with an answer: a place z, a slope e and a value c. */
typedef struct rb_site {
    const rb_answer *answer;
    const char *name;
    uint32_t z, e;
    size_t c;
} rb_site;

typedef struct rb_formulation {
    const rb_transcript *transcript;
    rb_sdp program;
    rb_builder build;
    rb_site *f, *h;        /* for the transcript's answers */
    const char *unbounded; /* why the worst case is infinite, in which case the program is unfinished */
} rb_formulation;

/* Fails where the program cannot express the metric. */
rb_status rb_formulate(const rb_transcript *transcript, rb_formulation *out, rb_pool *pool);

/* The part of rb_formulate that states the metric. */
rb_status rb_state_metric(rb_formulation *out, rb_error *error);

/* Starts a row with the term sign·f(x) at a site of f. The sign is −1 wherever q > 0. */
void rb_begin_value_row(rb_formulation *out, const rb_site *site, double sign, rb_sdp_row row);
