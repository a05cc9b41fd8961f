/* Loading a plug-in. It stays in memory until the program ends. */
#pragma once

#include <ratebench/plugin.h>

#include "results/key.h"

/* Mixes the bytes of the plug-in, and of the libraries that it brought in, into `key`. */
const rb_plugin *plugin_load(const char *path, store_key *key, rb_error *error);
