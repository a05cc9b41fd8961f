/* The version of the library. A plug-in loads only into the version that it was built for. */
#pragma once

#define RB_VERSION "1.1.0"
