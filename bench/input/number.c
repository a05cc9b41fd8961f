#include "input/number.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdint.h>

enum { EXACT_DIGITS = 19, EXACT_POWERS = 23, LONGEST_SPELLING = 128 };

static const double small_powers[EXACT_POWERS] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
static const long double large_powers[] = {1e0L,   1e23L,  1e46L,  1e69L,  1e92L,  1e115L,
                                           1e138L, 1e161L, 1e184L, 1e207L, 1e230L, 1e253L};

/* digits·10^exponent, where that can be rounded correctly at little cost. If both factors are doubles,
 * one operation does it (Clinger 1990). Otherwise extended precision errs by under two of its epsilons,
 * which decides the result unless a boundary between two doubles lies as close. */
static inline bool scale(uint64_t digits, long exponent, double *value) {
    size_t size = exponent < 0 ? -exponent : exponent;
    if (FLT_EVAL_METHOD == 0 && digits <= 1ULL << DBL_MANT_DIG && size < EXACT_POWERS) {
        double exact = (double)(int64_t)digits;
        *value = exponent < 0 ? exact / small_powers[size] : exact * small_powers[size];
        return true;
    }
    if (size >= EXACT_POWERS * G_N_ELEMENTS(large_powers)) {
        return false;
    }
    long double power = large_powers[size / EXACT_POWERS] * small_powers[size % EXACT_POWERS];
    long double near = exponent < 0 ? digits / power : digits * power;
    *value = (double)(near * (1 - 3 * LDBL_EPSILON));
    return *value == (double)(near * (1 + 3 * LDBL_EPSILON));
}

static inline const char *scan_digits(const char *at, uint64_t *digits) {
    uint64_t sum = *digits;
    for (unsigned digit; (digit = (unsigned char)*at - (unsigned)'0') < 10; at++) {
        sum = 10 * sum + digit;
    }
    *digits = sum;
    return at;
}

/* The digits from the first that is not zero, of the `count` at `text`. */
static size_t significant(const char *text, size_t count, char mark) {
    for (; count && (*text == '0' || *text == mark); text++) {
        count -= *text == '0';
    }
    return count;
}

static double convert_slowly(const char *text, const char *end) {
    g_autofree char *copy = g_strndup(text, end - text);
    return g_ascii_strtod(g_strdelimit(copy, ",", '.'), NULL);
}

const char *number_scan(const char *text, char mark, double *value) {
    static const double signs[] = {1, -1}; /* a branch on the sign would be mispredicted half the time */
    const char *start = text + ((*text == '-') | (*text == '+'));
    uint64_t digits = 0;
    const char *at = scan_digits(start, &digits);
    size_t count = at - start;
    long exponent = 0;
    if (*at == mark) {
        const char *fraction = at + 1;
        at = scan_digits(fraction, &digits);
        count += at - fraction;
        exponent = fraction - at;
    }
    if (!count) {
        return NULL;
    }
    bool small = count <= EXACT_DIGITS || significant(start, count, mark) <= EXACT_DIGITS;
    if ((*at | ' ') == 'e') {
        const char *first = at + 1 + (at[1] == '-' || at[1] == '+');
        uint64_t power = 0;
        const char *end = scan_digits(first, &power);
        small &= end - first < 6;
        exponent += (at[1] == '-' ? -1 : 1) * (long)(uint32_t)power;
        at = end > first ? end : at;
    }
    double size = 0;
    *value =
        (small && scale(digits, exponent, &size) ? size : convert_slowly(start, at)) * signs[*text == '-'];
    return at;
}

static size_t group_mark_length(const char *text, char mark) {
    const char *const marks[] = {mark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2009", "\u2019"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (*text == *marks[i] && g_str_has_prefix(text, marks[i])) {
            return strlen(marks[i]);
        }
    }
    return 0;
}

/* Copies unsigned text without the marks between groups of three digits, and with D as e. */
static void respell(const char *text, char mark, char *out) {
    size_t first = strspn(text, "0123456789");
    bool may_group = first >= 1 && first <= 3 && *text != '0';
    out = mempcpy(out, text, first);
    text += first;
    for (size_t gap; may_group && (gap = group_mark_length(text, mark)); text += gap + 3) {
        if (strspn(text + gap, "0123456789") != 3) {
            break;
        }
        out = mempcpy(out, text + gap, 3);
    }
    for (; *text; text++) {
        *out++ = (*text | ' ') == 'd' && (text[1] == '+' || text[1] == '-') ? 'e' : *text;
    }
    *out = '\0';
}

bool is_one_of(const char *text, const char *const *words) {
    for (; *words; words++) {
        if ((*text | ' ') == (**words | ' ') && g_ascii_strcasecmp(text, *words) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_unsigned(const char *text, char mark, double *value) {
    if (!g_ascii_isdigit(*text) && *text != mark) {
        *value = (*text | ' ') == 'n' ? NAN : INFINITY;
        return is_one_of(text, (const char *const[]){"nan", "inf", "infinity", NULL});
    }
    char plain[LONGEST_SPELLING];
    if (strlen(text) >= sizeof plain) {
        return false;
    }
    respell(text, mark, plain);
    const char *end = number_scan(plain, mark, value);
    return end && !*end;
}

bool number_read(const char *text, char mark, double *value) {
    const char *end = number_scan(text, mark, value);
    if (end && !*end) {
        return true;
    }
    size_t minus = g_str_has_prefix(text, "\u2212") ? strlen("\u2212") : *text == '-';
    bool read = read_unsigned(text + minus + (*text == '+'), mark, value);
    *value = !read ? NAN : minus ? -*value : *value;
    return read;
}

bool means_missing(const char *text) {
    static const char *const words[] = {"",     "NA",      "N/A", "#N/A", "<NA>", "null",
                                        "None", "missing", "-",   "?",    NULL};
    return is_one_of(text, words);
}
