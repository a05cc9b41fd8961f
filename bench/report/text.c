#include "report/text.h"

#include <math.h>
#include <stdbool.h>

static const struct symbol {
    const char *sign, *latex;
} symbols[] = {
    {"α", "alpha"}, {"β", "beta"},  {"γ", "gamma"}, {"δ", "delta"},  {"ε", "epsilon"}, {"ζ", "zeta"},
    {"η", "eta"},   {"θ", "theta"}, {"κ", "kappa"}, {"λ", "lambda"}, {"μ", "mu"},      {"ν", "nu"},
    {"ξ", "xi"},    {"π", "pi"},    {"ρ", "rho"},   {"σ", "sigma"},  {"τ", "tau"},     {"φ", "phi"},
    {"χ", "chi"},   {"ψ", "psi"},   {"ω", "omega"}, {"Σ", "Sigma"},  {"Δ", "Delta"},   {"∇", "nabla"},
    {"≤", "leq"},   {"≥", "geq"},   {"√", "surd"},  {"∞", "infty"},  {"·", "cdot"},    {"×", "times"},
    {"‖", "Vert"},  {"…", "ldots"}, {"±", "pm"},    {"≈", "approx"}, {"→", "to"},      {"∈", "in"},
};

static const struct symbol spellings[] = {
    {"\\", "\\textbackslash{}"},
    {"{", "\\{"},
    {"}", "\\}"},
    {"$", "\\$"},
    {"&", "\\&"},
    {"#", "\\#"},
    {"%", "\\%"},
    {"_", "\\_"},
    {"^", "\\textasciicircum{}"},
    {"~", "\\textasciitilde{}"},
    {"<", "\\textless{}"},
    {">", "\\textgreater{}"},
    {"|", "\\textbar{}"},
    {"`", "\\textasciigrave{}"},
    {"'", "\\textquotesingle{}"},
    {"\"", "\\texttt{\\char34}"},
    {"[", "{[}"},
    {"*", "{*}"},
    {"-", "-{}"},
    {"−", "\\ensuremath{-}"},
    {"–", "--"},
    {"—", "---"},
    {"²", "\\ensuremath{{}^2}"},
    {"³", "\\ensuremath{{}^3}"},
    {"₀", "\\ensuremath{{}_0}"},
    {"₁", "\\ensuremath{{}_1}"},
    {"₂", "\\ensuremath{{}_2}"},
    {"ₜ", "\\ensuremath{{}_t}"},
};

const char *text_symbol(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (g_str_equal(name, symbols[i].latex) && g_unichar_isalpha(g_utf8_get_char(symbols[i].sign))) {
            return symbols[i].sign;
        }
    }
    return name;
}

/* Valid UTF-8 on one line, without the characters that XML forbids. */
static char *printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(out, g_unichar_iscntrl(letter) || (letter | 1) == 0xFFFF ? ' ' : letter);
    }
    return g_string_free(out, FALSE);
}

void text_html(GString *out, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append(out, escaped);
}

void text_markdown(GString *out, const char *text) {
    g_autofree char *clean = printable(text);
    for (const char *at = clean; *at; at++) {
        g_string_append(out, strchr("\\`*_[]<>|&~$", *at) ? "\\" : "");
        g_string_append_c(out, *at);
    }
}

static const char *latex_of(const struct symbol *list, size_t count, gunichar letter) {
    for (size_t i = 0; i < count; i++) {
        if (g_utf8_get_char(list[i].sign) == letter) {
            return list[i].latex;
        }
    }
    return NULL;
}

/* Whether pdflatex has the letter in every font encoding. */
static bool is_western(gunichar letter) {
    return letter < 0x80 || (letter >= 0xC0 && letter <= 0xFF && !g_utf8_strchr("ÐðÞþ", -1, letter)) ||
           g_utf8_strchr("ĆćČčĚěĞğŁłŃńŇňŐőŒœŘřŚśŞşŠšŮůŰűŹźŻżŽž", -1, letter);
}

void text_latex(GString *out, const char *text) {
    g_autofree char *clean = printable(text);
    for (const char *at = clean; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool plain = g_ascii_isalnum(*at) || (*at == '-' && at[1] != '-');
        const char *spelling = plain ? NULL : latex_of(spellings, G_N_ELEMENTS(spellings), letter);
        const char *symbol = plain ? NULL : latex_of(symbols, G_N_ELEMENTS(symbols), letter);
        if (spelling) {
            g_string_append(out, spelling);
        } else if (symbol) {
            g_string_append_printf(out, "\\ensuremath{\\%s}", symbol);
        } else if (is_western(letter)) {
            g_string_append_unichar(out, letter);
        } else {
            /* XeLaTeX and LuaLaTeX take any letter; pdflatex would stop, so it gets the code point. */
            g_string_append(out, "\\ifdefined\\Uchar{}");
            g_string_append_unichar(out, letter);
            g_string_append_printf(out, "\\else{\\tiny U+%04X}\\fi{}", letter);
        }
    }
}

/* In average letters of a wide sans-serif font. */
static double letter_width(gunichar letter) {
    if (letter >= 0x80) {
        return g_unichar_iswide(letter) ? 1.9 : 1.25;
    }
    if (strchr("iljtfrI.,:;'|/\\()[]- !", (int)letter)) {
        return 0.62;
    }
    return strchr("mwMW%@", (int)letter)                         ? 1.75
           : g_ascii_isalnum(letter) && !g_ascii_isupper(letter) ? 1.12
                                                                 : 1.35;
}

/* Where a line that starts at `text` ends: at a space if there is one in its second half. */
static const char *line_end(const char *text, int letters) {
    const char *at = text, *space = NULL;
    for (double width = 0; *at; at = g_utf8_next_char(at)) {
        width += letter_width(g_utf8_get_char(at));
        space = *at == ' ' && width > letters / 2.0 ? at : space;
        if (width > letters && at > text) {
            return space ? space : at;
        }
    }
    return at;
}

char *text_wrapped(const char *text, int letters) {
    enum { MOST_LINES = 3 };
    g_autofree char *clean = printable(text);
    GString *out = g_string_new(NULL);
    const char *at = clean;
    for (int line = 1; *at && line <= MOST_LINES; line++) {
        const char *end = line_end(at, letters);
        bool cut = *end && line == MOST_LINES;
        end = cut ? line_end(at, letters - 2) : end;
        g_string_append(out, line > 1 ? "\n" : "");
        g_string_append_len(out, at, end - at);
        g_string_append(out, cut ? "…" : "");
        at = end + (*end == ' ');
    }
    return g_string_free(out, FALSE);
}

int text_width(const char *text) {
    double width = 0, widest = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        width = *at == '\n' ? 0 : width + letter_width(g_utf8_get_char(at));
        widest = fmax(widest, width);
    }
    return (int)ceil(widest);
}

int text_lines(const char *text) {
    int lines = *text != '\0';
    for (; *text; text++) {
        lines += *text == '\n';
    }
    return lines;
}

numeral text_number(const char *format, double value) {
    numeral number = {""};
    if (isnan(value)) {
        return number;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, format, value);
    static const char *const changes[][2] = {
        {"e+0", "e"}, {"e+", "e"}, {"e-0", "e-"}, {"-", "−"}, {"inf", "∞"}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_string_replace(text, changes[i][0], changes[i][1], 0);
    }
    g_strlcpy(number.text, text->str, sizeof number.text);
    return number;
}
