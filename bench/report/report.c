#include "report/report.h"

#include "report/kinds.h"
#include "report/page.h"
#include "results/terminal.h"

/* An automatic figure with nothing to show is dropped, unless it is the problem's main one. */
static void fill_figures(const study *all, GPtrArray *figures, unsigned formats) {
    for (size_t i = 0; i < figures->len; i++) {
        figure *drawn = figures->pdata[i];
        drawn->formats |= formats;
        if (!drawn->trouble) {
            drawn->fill(all, drawn);
            figure_frame(drawn);
        }
        if (drawn->trouble && drawn->request) {
            note("the figure '%s' is not drawn: %s", node_text(drawn->request, "name"), drawn->trouble);
        } else if (drawn->trouble && drawn->fill != fill_rate && drawn->fill != fill_suite) {
            g_ptr_array_remove_index(figures, i--);
        }
    }
}

static rb_status stage_tables(const study *all, const listings *tables, rb_error *error) {
    static const int written[] = {LISTING_VERDICTS, LISTING_RATES, LISTING_BEST};
    for (size_t i = 0; i < G_N_ELEMENTS(written); i++) {
        const listing *shown = &tables->of[written[i]];
        if (!shown->rows) {
            continue;
        }
        g_autoptr(GString) latex = g_string_new(NULL);
        g_autoptr(GString) markdown = g_string_new(NULL);
        listing_latex(shown, latex);
        listing_markdown(shown, markdown);
        if (folder_append(all->results, study_text(all, "tables/%s.tex", shown->name), latex, error) ||
            folder_append(all->results, study_text(all, "tables/%s.md", shown->name), markdown, error)) {
            return error->status;
        }
    }
    return RB_OK;
}

static rb_status publish(const study *all, GPtrArray *figures, rb_error *error) {
    g_auto(listings) tables = {0};
    g_autoptr(GString) page = g_string_new(NULL);
    rb_error undrawn = {0};
    if (listings_read(all, &tables, error) || stage_tables(all, &tables, error) ||
        figures_draw(all, figures, &undrawn, error)) {
        return error->status;
    }
    page_write(all, &tables, figures, page);
    if (folder_append(all->results, "report.html", page, error) ||
        folder_publish(all->results, SECTION_REPORT, error)) {
        return error->status;
    }
    *error = undrawn;
    return error->status;
}

rb_status report_write(folder *results, const char *formats, rb_error *error) {
    unsigned wanted_formats = 0;
    *error = (rb_error){0};
    if (formats && formats_parse(formats, &wanted_formats, error)) {
        return error->status;
    }
    g_autoptr(study) all = study_open(results, error);
    if (!all) {
        return error->status;
    }
    requests_prepare(all);
    g_autoptr(GPtrArray) figures = study_read_outcomes(all, error) ? NULL : figures_choose(all, error);
    if (!figures || study_read_samples(all, error) || study_read_limits(all, error)) {
        return error->status;
    }
    fill_figures(all, figures, wanted_formats);
    return publish(all, figures, error);
}
