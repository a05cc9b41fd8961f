#pragma once

#include "sweep/plan.h"

typedef struct dataset {
    const char *name;
    rb_data *data;
    store_key key;
} dataset;

/* Reads each data file that the config names. */
rb_status datasets_read(plan *sweep, rb_error *error);
/* NULL where the description names no file. Before the files are read, it stands for one with no rows. */
const dataset *dataset_of(const plan *sweep, const description *problem, size_t choice);
/* Adds each file's name and the hash of its numbers to a map. */
void datasets_list(const plan *sweep, node *map);
double datasets_bytes(const plan *sweep);
