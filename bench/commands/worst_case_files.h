/* What `worst-case -o` writes for each horizon: the proof, the worst function, and a config that runs it. */
#pragma once

#include <ratebench/worst_case.h>

#include "results/folder.h"

rb_status worst_case_stage(folder *results, const rb_question *question, const rb_worst_case *answer,
                           rb_error *error);
