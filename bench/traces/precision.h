/* How coarsely another tool rounded the numbers that it wrote. */
#pragma once

#include <stddef.h>

/* The most digits that a cell had, and how many cells had them. */
typedef struct digit_record {
    int most;
    size_t cells;
} digit_record;

/* Start from all zeros. */
typedef struct precision {
    digit_record significant, decimals;
    size_t singles, doubles; /* values that use a float's last bits, and values that no float holds */
} precision;

void precision_add(precision *seen, const char *text, double value);

/* How far a value of the column may lie from the one that the tool computed. */
double precision_error(const precision *seen, double value);

/* The same for one number that the user typed. A short one, such as 0.125, is exact. */
double typed_error(const char *text);
