/* Spreading the parts of one computation over threads. */
#pragma once

#include <stddef.h>

typedef void rb_part_task(void *context, size_t part);

/* Does each part once, on up to `threads` threads that treat subnormal numbers as the caller's does. A thread
 * takes the same parts at each call, so they stay in its cache. */
void rb_share(int threads, size_t parts, rb_part_task *task, void *context);

/* Calls `lead` on this thread, while up to threads − 1 others stand by for its calls of rb_share. Each of
 * those is then spared gathering the threads. They wait busily, so `lead` should keep them at work and end
 * within milliseconds. */
void rb_stand_by(int threads, void (*lead)(void *context), void *context);
