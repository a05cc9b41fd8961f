/* A symbolic run. x₀ − x* and each answer of an oracle is a new basis vector, so the points that the method
 * asks about spell out its coefficients. Points are measured from x*, or from x₀ where f need not be convex.
 *
 * Under a second part h, a prox term or a set, ∇f(x*) need not vanish. f and h are then taken less and plus
 * its linear function, which leaves their sum, and a method that keeps x* fixed never sees the difference. */
#pragma once

#include "problems/optimum/pool.h"
#include "worst_case/terms.h"

typedef struct rb_answer {
    char name[16];
    uint64_t t;         /* the step in which it was asked for */
    size_t basis;       /* its new vector */
    const double *x;    /* where f or h is known now */
    const double *from; /* the point that the method asked about; NULL for a vertex */
    const double *g;    /* a subgradient there, with that linear function taken off or added */
} rb_answer;

typedef struct rb_answers {
    rb_answer *items;
    size_t count;
} rb_answers;

typedef struct rb_transcript {
    rb_terms terms;
    size_t order;       /* of the basis. Vector 0 is x₀ − x*, where f is convex */
    rb_answers f, h;    /* in the order asked. f includes the points that only the metric reads */
    bool uses_vertices; /* h's answers come from the linear minimiser, and the unit of x is D */
    const double **iterates;
    const double *mean; /* of x₀ .. x_{T−1} */
} rb_transcript;

/* The pool owns what the transcript points to. */
rb_status rb_transcribe(const rb_question *question, rb_transcript *transcript, rb_pool *pool);

/* The answer at this point, or NULL. */
rb_answer *rb_answer_at(const rb_answers *answers, const double *x, size_t order);

/* The point that the metric reads for step t, or NULL. The mean point counts as step 0. */
const double *rb_point_read(const rb_transcript *transcript, uint64_t t);
