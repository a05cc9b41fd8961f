#include "report/page.h"

#include "report/embedded.h"
#include "report/text.h"

static void element(GString *out, const char *start, const char *text, const char *end) {
    g_string_append(out, start);
    text_html(out, text);
    g_string_append(out, end);
}

static const char *counted(const study *all, size_t count, const char *one, const char *many) {
    return study_text(all, "%zu %s", count, count == 1 ? one : many);
}

static void write_head(GString *out, const char *title) {
    g_string_append(
        out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
             "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
             "<link rel=\"icon\" href=\"data:,\">\n");
    element(out, "<title>", title, "</title>\n");
    g_string_append_printf(
        out,
        "<style>\n%s</style>\n"
        "<noscript><style>tr[hidden] { display: table-row } .tools { display: none }</style></noscript>\n"
        "</head>\n<body>\n",
        embedded_page_css);
    element(out, "<h1>", title, "</h1>\n");
}

static void write_answer(GString *out, const study *all, const listings *tables) {
    size_t checks = tables->of[LISTING_VERDICTS].rows;
    g_autoptr(GString) answer = g_string_new(NULL);
    if (tables->unfinished) {
        g_string_append_printf(answer, "The sweep is unfinished: %s not run to the end. ",
                               counted(all, tables->unfinished, "series was", "series were"));
    }
    if (tables->unexpected) {
        g_string_append_printf(answer, "%zu of %s did not come out as expected.", tables->unexpected,
                               counted(all, checks, "check", "checks"));
    } else if (checks && tables->held == checks) {
        g_string_append(answer, checks == 1 ? "The one check that applies holds."
                                            : study_text(all, "All %zu checks that apply hold.", checks));
    } else if (checks) {
        g_string_append_printf(answer, "No check failed unexpectedly; %zu of %zu hold.", tables->held,
                               checks);
    } else {
        g_string_append(answer, "No bound or claim was checked.");
    }
    const char *mood = tables->unexpected || tables->unfinished ? "bad" : tables->held ? "good" : "";
    element(out, study_text(all, "<p id=\"answer\" class=\"%s\">", mood), answer->str, "</p>\n");
    g_string_append_printf(out, "<p>%s in %u series, of %s on %s.", counted(all, all->runs, "run", "runs"),
                           all->series->len,
                           counted(all, g_hash_table_size(all->colours), "method", "methods"),
                           counted(all, all->instances->len, "problem", "problems"));
    if (tables->diverged || tables->skipped) {
        g_string_append_printf(out, " Of the series, <a href=\"#troubles\">%zu diverged and %s skipped</a>.",
                               tables->diverged, counted(all, tables->skipped, "was", "were"));
    }
    g_string_append(out, "</p>\n<nav>");
    for (int i = 0; i < LISTING_CHECKS; i++) {
        if (tables->of[i].rows) {
            g_string_append_printf(out, "<a href=\"#%s\">%s</a> ", tables->of[i].name, tables->of[i].title);
        }
    }
    g_string_append(out,
                    "<a href=\"#figures\">Figures</a> <a href=\"#manifest\">Config and manifest</a></nav>\n");
}

static void write_figure(GString *out, const study *all, const figure *drawn) {
    const char *title = *drawn->title ? drawn->title : node_text(drawn->request, "name");
    g_autofree char *path = folder_staged_path(all->results, study_text(all, "figures/%s.svg", drawn->name));
    g_autofree char *picture = NULL;
    size_t size = 0;
    g_string_append(out, drawn->width > 12 ? "<figure class=wide>" : "<figure>");
    if (!drawn->trouble && g_file_get_contents(path, &picture, &size, NULL)) {
        g_autofree char *encoded = g_base64_encode((const guchar *)picture, size);
        element(out, "<img alt=\"", title, "\" src=\"data:image/svg+xml;base64,");
        g_string_append(out, encoded);
        element(out, "\"><figcaption>", drawn->caption->str, "");
        element(out, " <code>figures/", drawn->name, ".svg</code></figcaption></figure>\n");
    } else {
        element(out, "<figcaption class=missing><b>", title, "</b>");
        element(out, " (", drawn->name, ")");
        element(out, " is not drawn: ", drawn->trouble ? drawn->trouble : "its file is missing",
                ".</figcaption></figure>\n");
    }
}

/* Sections come in the order of their first figures. */
static void write_figures(GString *out, const study *all, const GPtrArray *figures) {
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    g_string_append(out, "<section id=\"figures\"><h2>Figures</h2>\n");
    g_string_append(out, figures->len ? "" : "<p>There is no finished run to draw.</p>\n");
    EACH(const char, note, all->notes) {
        if (g_hash_table_add(written, (char *)note)) {
            element(out, "<p class=prose>", note, "</p>\n");
        }
    }
    EACH(const figure, first, figures) {
        if (!g_hash_table_add(written, (char *)first->section)) {
            continue;
        }
        element(out, "<h3>", first->section, "</h3>\n<div class=gallery>\n");
        EACH(const figure, drawn, figures) {
            if (g_str_equal(drawn->section, first->section)) {
                write_figure(out, all, drawn);
            }
        }
        g_string_append(out, "</div>\n");
    }
    g_string_append(out, "</section>\n");
}

static void write_yaml(GString *out, const char *heading, const node *root) {
    enum { LONGEST = 200000 };
    g_autoptr(GString) text = g_string_new(NULL);
    document_write(root, text);
    if (text->len > LONGEST) {
        g_string_append(g_string_truncate(text, LONGEST), "\n… manifest.yaml has the rest");
    }
    g_string_append_printf(out, "<h2>%s</h2>\n", heading);
    element(out, "<pre>", text->str, "</pre>\n");
}

static void write_manifest(GString *out, const node *manifest) {
    const node *config = node_get(manifest, "config");
    g_autoptr(node) rest = node_new(NODE_MAP, NULL);
    for (size_t i = 0; manifest->kind == NODE_MAP && i < manifest->count; i++) {
        if (manifest->items[i] != config) {
            node_add(rest, manifest->items[i]->key, node_copy(manifest->items[i]));
        }
    }
    g_string_append(out, "<section id=\"manifest\">\n");
    if (config) {
        write_yaml(out, "Config", config);
    }
    write_yaml(out, "Manifest", rest);
    g_string_append(out, "</section>\n");
}

static void write_listings(GString *out, const listings *tables, int first, int end) {
    for (int i = first; i < end; i++) {
        if (tables->of[i].rows) {
            listing_html(&tables->of[i], out);
        }
    }
}

void page_write(const study *all, const listings *tables, const GPtrArray *figures, GString *out) {
    const char *title = node_text(all->manifest, "title");
    write_head(out, title && *title ? title : "ratebench report");
    write_answer(out, all, tables);
    write_listings(out, tables, 0, LISTING_CHECKS);
    write_figures(out, all, figures);
    write_listings(out, tables, LISTING_CHECKS, LISTINGS);
    write_manifest(out, all->manifest);
    g_string_append_printf(out, "<script>\n%s</script>\n</body>\n</html>\n", embedded_page_js);
}
