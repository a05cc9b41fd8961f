/* Files that embed.cmake compiles into the program. */
#pragma once

extern const char embedded_head_gp[], embedded_page_gp[], embedded_styles_gp[], embedded_axes_gp[],
    embedded_plot_gp[];
extern const char embedded_page_css[], embedded_page_js[];
