/* What the user has said about the layout of a table. */
#include "input/layout.h"

spelling layout_spell(const layout *form, const char *name, const char *value) {
    spelling out;
    if (form->setting) {
        g_snprintf(out.text, sizeof out.text, "%s%s %s", form->setting, name, value);
    } else {
        g_snprintf(out.text, sizeof out.text, "`%s: %s`", name, value);
    }
    return out;
}

static bool says(const char *text, const char *word, const char *other) {
    return g_ascii_strcasecmp(text, word) == 0 || g_ascii_strcasecmp(text, other) == 0;
}

static bool refuse_setting(const layout *form, const char *name, const char *value, const char *choices,
                           rb_error *error) {
    return !rb_fail(error, RB_BAD_INPUT, "%s is not understood; give %s",
                    layout_spell(form, name, value).text, choices);
}

bool can_separate(char c) {
    return is_blank(c) || (g_ascii_ispunct(c) && !strchr("\"#.+-", c));
}

bool layout_from_settings(layout *form, const table_options *options, rb_error *error) {
    *form = (layout){.setting = g_intern_string(options->setting)};
    header_setting *header = &form->header;
    const char *text = options->separator;
    if (text) {
        form->separator = says(text, "tab", "\\t")       ? '\t'
                          : says(text, "space", " ")     ? ' '
                          : says(text, "comma", ",")     ? ','
                          : says(text, "semicolon", ";") ? ';'
                          : strlen(text) == 1            ? *text
                                                         : '\0';
        if (!can_separate(form->separator)) {
            return refuse_setting(form, "separator", text, "tab, space, or one sign such as ',' or ';'",
                                  error);
        }
    }
    text = options->decimal;
    if (text) {
        form->decimal = says(text, "point", ".") ? '.' : says(text, "comma", ",") ? ',' : '\0';
        if (!form->decimal) {
            return refuse_setting(form, "decimal", text, "'.' or ','", error);
        }
    }
    text = options->header;
    *header = (header_setting){text && says(text, "yes", "true"), text && says(text, "no", "false")};
    return !text || header->present || header->absent ||
           g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT32, &header->line, NULL) ||
           refuse_setting(form, "header", text, "yes, no, or the number of its line from 1", error);
}
