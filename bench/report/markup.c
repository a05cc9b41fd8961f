/* Writes a listing in HTML, LaTeX or Markdown. */
#include "report/listing.h"
#include "report/text.h"

typedef struct columns {
    size_t width; /* of the listing */
    size_t count, kept[MOST_COLUMNS];
} columns;

static columns columns_of(const listing *shown, const char *alignments) {
    columns found = {strlen(shown->alignment)};
    for (size_t j = 0; j < found.width; j++) {
        bool used = false;
        for (size_t i = j; i < shown->cells->len && !used; i += found.width) {
            used = *(const char *)shown->cells->pdata[i];
        }
        if (used && strchr(alignments, shown->alignment[j])) {
            found.kept[found.count++] = j;
        }
    }
    return found;
}

static const char *const *row_of(const listing *shown, const columns *used, size_t i) {
    return (const char *const *)shown->cells->pdata + i * used->width;
}

static void write_row(GString *out, const char *const *cells, const columns *used, escaper *escape,
                      const char *start, const char *between, const char *end) {
    for (size_t j = 0; j < used->count; j++) {
        g_string_append(out, j ? between : start);
        escape(out, cells[used->kept[j]]);
    }
    g_string_append(out, end);
}

static void write_shortfall(GString *out, const listing *shown, const char *start, const char *end) {
    if (shown->rows > MOST_ROWS) {
        g_string_append_printf(out, "%sThese are the first %d of %zu rows; %s has them all.%s", start,
                               MOST_ROWS, shown->rows, shown->source, end);
    }
}

void listing_markdown(const listing *shown, GString *out) {
    columns used = columns_of(shown, "lLrp");
    write_row(out, shown->headers, &used, text_markdown, "| ", " | ", " |\n");
    for (size_t j = 0; j < used.count; j++) {
        g_string_append(out, shown->alignment[used.kept[j]] == 'r' ? "|--:" : "|---");
    }
    g_string_append(out, "|\n");
    for (size_t i = 0; i < shown->cells->len / used.width; i++) {
        write_row(out, row_of(shown, &used, i), &used, text_markdown, "| ", " | ", " |\n");
    }
    write_shortfall(out, shown, "\n", "\n");
}

/* A tabular cannot break across pages, so a long listing becomes several. */
void listing_latex(const listing *shown, GString *out) {
    enum { ROWS_OF_A_PAGE = 40 };
    columns used = columns_of(shown, "lr");
    size_t count = shown->cells->len / used.width;
    g_string_append(out, "% Needs \\usepackage{booktabs}.\n");
    for (size_t first = 0; first < count; first += ROWS_OF_A_PAGE) {
        g_string_append(out, first ? "\n\\begin{tabular}{" : "\\begin{tabular}{");
        for (size_t j = 0; j < used.count; j++) {
            g_string_append_c(out, shown->alignment[used.kept[j]]);
        }
        write_row(out, shown->headers, &used, text_latex, "}\n\\toprule\n", " & ", " \\\\\n\\midrule\n");
        for (size_t i = first; i < MIN(count, first + ROWS_OF_A_PAGE); i++) {
            write_row(out, row_of(shown, &used, i), &used, text_latex, "", " & ", " \\\\\n");
        }
        g_string_append(out, "\\bottomrule\n\\end{tabular}\n");
    }
    write_shortfall(out, shown, "% ", "\n");
}

static const char *class_of(const listing *shown, size_t column, const char *cell) {
    enum { LONGEST_UNBROKEN = 36 };
    if (g_str_equal(shown->headers[column], "verdict")) {
        return g_str_equal(cell, "holds") || g_str_has_suffix(cell, "as expected") ? " class=good"
               : g_str_equal(cell, "not-applicable")                               ? " class=prose"
                                                                                   : " class=bad";
    }
    return shown->alignment[column] == 'r'   ? " class=number"
           : shown->alignment[column] == 'p' ? " class=prose"
           : strlen(cell) > LONGEST_UNBROKEN ? " class=long"
                                             : "";
}

static void write_html_row(GString *out, const listing *shown, const columns *used,
                           const char *const *cells) {
    bool heading = cells == shown->headers;
    for (size_t j = 0; j < used->count; j++) {
        size_t column = used->kept[j];
        g_string_append_printf(
            out, "<t%c%s>", heading ? 'h' : 'd',
            heading && shown->alignment[column] != 'r' ? "" : class_of(shown, column, cells[column]));
        text_html(out, cells[column]);
        g_string_append(out, heading ? "</th>" : "</td>");
    }
    g_string_append(out, "</tr>\n");
}

/* Rows past the first few start hidden, so the browser does not lay them out; page.js shows them. */
void listing_html(const listing *shown, GString *out) {
    enum { FIRST_ROWS = 15, SHORT_TABLE = 8 };
    columns used = columns_of(shown, "lLrp");
    size_t count = shown->cells->len / used.width;
    g_string_append_printf(out, "<section id=\"%s\" class=listing><h2>%s</h2>\n", shown->name, shown->title);
    if (count > SHORT_TABLE) {
        g_string_append_printf(
            out,
            "<p class=tools><input type=search placeholder=\"Filter by words\" aria-label=\"Filter: %s\"> "
            "<output></output> <button hidden>Show more</button></p>\n",
            shown->title);
    }
    g_string_append(out, "<div class=scroll><table><thead><tr>");
    write_html_row(out, shown, &used, shown->headers);
    g_string_append(out, "</thead><tbody>\n");
    for (size_t i = 0; i < count; i++) {
        g_string_append(out, i < FIRST_ROWS || count <= 2 * FIRST_ROWS ? "<tr>" : "<tr hidden>");
        write_html_row(out, shown, &used, row_of(shown, &used, i));
    }
    g_string_append(out, "</tbody></table></div>\n");
    write_shortfall(out, shown, "<p class=prose>", "</p>\n");
    g_string_append(out, "</section>\n");
}
