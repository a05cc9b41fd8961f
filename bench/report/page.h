/* report.html: the answer, then the figures, then the config and the manifest. */
#pragma once

#include "report/figure.h"
#include "report/listing.h"

/* Embeds the figures' staged SVG files. */
void page_write(const study *all, const listings *tables, const GPtrArray *figures, GString *out);
