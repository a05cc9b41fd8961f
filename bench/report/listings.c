/* Turns the CSV tables into tables for readers. */
#include <math.h>

#include "report/kinds.h"
#include "report/listing.h"
#include "report/text.h"

/* Counts a row, and says whether there is room for it. */
static bool takes_row(listing *shown) {
    return shown->rows++ < MOST_ROWS;
}

static void add_row(const study *all, listing *shown, const char *const *cells) {
    for (size_t i = 0; shown->headers[i]; i++) {
        g_ptr_array_add(shown->cells, g_string_chunk_insert_const(all->texts, cells[i]));
    }
}

static const char *number(const study *all, rows *source, const char *name, const char *style) {
    return study_text(all, "%s", text_number(style, rows_number(source, name)).text);
}

/* With enough digits that a violation does not read as 1. */
static const char *ratio(const study *all, rows *source) {
    double excess = rows_number(source, "worst_ratio") - 1;
    bool close = excess > 0 && excess < 1e-3 && rows_equal(source, "verdict", "violated");
    return number(all, source, "worst_ratio", close ? "%.11g" : "%.4g");
}

static const char *tally(const study *all, rows *source) {
    static const char *const counts[] = {"holds", "violated", "inconclusive"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        if (rows_number(source, counts[i]) > 0) {
            g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", rows_text(source, counts[i]),
                                   i ? counts[i] : "held");
        }
    }
    return study_text(all, "%s", text->str);
}

static bool is_unexpected(rows *source) {
    return rows_number(source, "as_expected") == 0;
}

/* The unexpected come first, then the claims, then the bounds that applied. */
static void read_verdicts(const study *all, listings *tables, rb_error *error) {
    for (int rank = 0; rank < 3; rank++) {
        g_autoptr(rows) source = rows_open(all->results, "verdicts.csv", error);
        while (rows_next(source)) {
            bool applied = !rows_equal(source, "verdict", "not-applicable");
            if (rank != (is_unexpected(source)                 ? 0
                         : rows_equal(source, "kind", "claim") ? 1
                         : applied                             ? 2
                                                               : 3)) {
                continue;
            }
            tables->unexpected += rank == 0;
            tables->held += rank > 0 && rows_equal(source, "verdict", "holds");
            bool foreseen = rank > 0 && rows_equal(source, "verdict", "violated");
            const char *verdict =
                study_text(all, "%s%s", rows_text(source, "verdict"),
                           foreseen                                                ? ", as expected"
                           : rank == 0 && rows_equal(source, "expect", "violated") ? ", but expected violated"
                                                                                   : "");
            if (takes_row(&tables->of[LISTING_VERDICTS])) {
                add_row(all, &tables->of[LISTING_VERDICTS],
                        (const char *[]){rows_text(source, "check"), rows_text(source, "kind"),
                                         rows_text(source, "statement"), verdict, tally(all, source),
                                         ratio(all, source), number(all, source, "exact_up_to", "%.0f"),
                                         rows_text(source, "source"), rows_text(source, "reason")});
            }
        }
    }
}

static void add_check(const study *all, listing *shown, rows *source) {
    if (takes_row(shown)) {
        add_row(all, shown,
                (const char *[]){rows_text(source, "check"), rows_text(source, "problem"),
                                 rows_text(source, "method"), study_setting(all, source, ""),
                                 rows_text(source, "verdict"), ratio(all, source),
                                 number(all, source, "at_T", "%.0f"), rows_text(source, "reason")});
    }
}

static void read_checks(const study *all, listings *tables, rb_error *error) {
    g_autoptr(rows) source = rows_open(all->results, "checks.csv", error);
    while (rows_next(source)) {
        bool failed =
            rows_equal(source, "verdict", "violated") || rows_equal(source, "verdict", "inconclusive");
        add_check(all, failed ? &tables->of[LISTING_FAILURES] : &tables->of[LISTING_CHECKS], source);
    }
}

static void add_rate(const study *all, listing *shown, rows *source, const series *one) {
    const fitted *fit = series_rate(one, quantity_named(rows_text(source, "metric")));
    bool power = fit->rate.kind == RB_POWER, windowed = fit->rate.from < fit->rate.to;
    const char *interval = study_text(
        all, "[%s, %s]", text_number("%.3f", floor(1e3 * rows_number(source, "slope_low") + 1e-6) / 1e3).text,
        text_number("%.3f", ceil(1e3 * rows_number(source, "slope_high") - 1e-6) / 1e3).text);
    const char *words = rate_words(all, &fit->rate);
    add_row(all, shown,
            (const char *[]){one->problem, one->method, study_setting(all, source, ""),
                             rows_text(source, "metric"), *words ? words : "unclear", power ? interval : "",
                             fit->predictor ? rate_words(all, &fit->predicted) : "",
                             fit->predictor ? fit->predictor : "",
                             windowed ? study_text(all, "%.10g–%.10g", fit->rate.from, fit->rate.to) : "",
                             rows_text(source, "reason")});
}

/* First the methods' leaders, then the other series, then the metrics that no figure shows. */
static void read_rates(const study *all, listing *shown, rb_error *error) {
    for (int rank = 0; rank < 3; rank++) {
        g_autoptr(rows) source = rows_open(all->results, "rates.csv", error);
        while (rows_next(source)) {
            const series *one = study_series(all, source);
            bool own = one && rows_equal(source, "metric", quantity_names[one->metric]);
            if (one && rank == (own ? !one->leads : 2) && takes_row(shown)) {
                add_rate(all, shown, source, one);
            }
        }
    }
}

static void read_best(const study *all, listing *shown, rb_error *error) {
    g_autoptr(rows) source = rows_open(all->results, "best.csv", error);
    while (rows_next(source)) {
        const series *one = study_series(all, source);
        if ((one && rows_number(source, "T") < one->T) || !takes_row(shown)) {
            continue;
        }
        bool edge = rows_number(source, "edge") == 1, tuned = rows_number(source, "tuned") == 1;
        add_row(all, shown,
                (const char *[]){rows_text(source, "problem"), rows_text(source, "method"),
                                 study_setting(all, source, rows_text(source, "over")),
                                 number(all, source, "T", "%.0f"),
                                 study_assignment(all, rows_text(source, "over"), rows_text(source, "best")),
                                 number(all, source, "gap", "%.3g"),
                                 study_text(all, "%s%s%s", tuned ? "tuned" : "", tuned && edge ? "; " : "",
                                            edge ? "on the edge of the sweep" : "")});
    }
}

static void list_troubles(const study *all, listings *tables) {
    EACH(const series, one, all->series) {
        if (!one->mishap) {
            continue;
        }
        tables->diverged += g_str_equal(one->mishap, "diverged");
        tables->skipped += g_str_equal(one->mishap, "skipped");
        tables->unfinished += g_str_equal(one->mishap, "unfinished");
        if (takes_row(&tables->of[LISTING_TROUBLES])) {
            const char *setting = study_text(all, "%s%s%s", one->on->setting,
                                             *one->on->setting && *one->variant ? ", " : "", one->variant);
            add_row(all, &tables->of[LISTING_TROUBLES],
                    (const char *[]){one->problem, one->method, setting, one->mishap, one->reason});
        }
    }
}

rb_status listings_read(const study *all, listings *tables, rb_error *error) {
    *tables = (listings){
        .of[LISTING_VERDICTS] = {"verdicts",
                                 "Verdicts",
                                 "verdicts.csv",
                                 {"check", "kind", "statement", "verdict", "cases", "worst ratio",
                                  "exact up to T", "source", "reason"},
                                 "llLlLrrpp"},
        .of[LISTING_FAILURES] = {"failures",
                                 "What did not hold, and where",
                                 "checks.csv",
                                 {"check", "problem", "method", "values", "verdict", "worst ratio", "at T",
                                  "reason"},
                                 "lllllrrp"},
        .of[LISTING_RATES] = {"rates",
                              "Rates",
                              "rates.csv",
                              {"problem", "method", "values", "metric", "measured", "95% interval",
                               "predicted", "by", "window", "reason"},
                              "lllllLllLp"},
        .of[LISTING_BEST] = {"best",
                             "Best swept values",
                             "best.csv",
                             {"problem", "method", "values", "T", "best", "gap", "note"},
                             "lllrlrl"},
        .of[LISTING_TROUBLES] = {"troubles",
                                 "Runs without a result",
                                 "summary.csv",
                                 {"problem", "method", "values", "status", "reason"},
                                 "llllp"},
    };
    tables->of[LISTING_CHECKS] = tables->of[LISTING_FAILURES];
    tables->of[LISTING_CHECKS].name = "checks";
    tables->of[LISTING_CHECKS].title = "Checks that hold or do not apply";
    for (listing *shown = tables->of; shown < tables->of + LISTINGS; shown++) {
        shown->cells = g_ptr_array_new();
    }
    read_verdicts(all, tables, error);
    read_checks(all, tables, error);
    read_rates(all, &tables->of[LISTING_RATES], error);
    read_best(all, &tables->of[LISTING_BEST], error);
    list_troubles(all, tables);
    return error->status;
}

void listings_clear(listings *tables) {
    for (listing *shown = tables->of; shown < tables->of + LISTINGS; shown++) {
        g_clear_pointer(&shown->cells, g_ptr_array_unref);
    }
}
