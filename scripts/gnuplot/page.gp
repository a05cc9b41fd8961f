
# ---- The page. Lengths are in cm. ----

font_size = 8
line = 0.048 * font_size
letter = 0.0195 * font_size
sample = 0.75
lines_of(s) = s eq "" ? 0 : 1 + sum [j = 1:strlen(s)] (s[j:j] eq "\n")
larger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b

left = 1.15 + line * lines_of(y_label)
right = z_label eq "" ? 0.4 : 1.6 + line * lines_of(z_label)
top = 0.2 + line * lines_of(title)
above = panels > 1 ? line * heading_lines + 0.1 : 0
below = 0.7 + line * lines_of(x_label)
between = 0.65

columns = larger(1, smaller(panels, int((width - left - right + between) / 3.3)))
rows = (panels + columns - 1) / columns
columns = (panels + rows - 1) / rows
panel_width = (width - left - right - between * (columns - 1)) / columns
panel_height = smaller(7.5, larger(2.8, 0.7 * panel_width))

# The legend lies under the panels, in as many columns as its longest entry allows.
legend_columns = larger(1, int((width - 0.2) / (sample + 0.35 + letter * legend_letters)))
legend_columns = larger(1, smaller(legend_columns, entries))
legend_rows = (legend_lines + legend_columns - 1) / legend_columns
legend_height = line * legend_rows + 0.1
height = top + rows * (above + panel_height + below) + legend_height

# The terminals measure fonts, lines and points differently; these settings make them agree.
if (format eq "svg") {
    set terminal svg size int(56.7 * width), int(56.7 * height) dynamic font "sans-serif,".(2 * font_size) \
        linewidth 2 dashlength 1.3 rounded background "white"
    dot = 0.72
}
if (format eq "pdf") {
    set terminal pdfcairo size width cm, height cm font "sans-serif,".font_size fontscale 0.75 \
        linewidth 2 dashlength 2 rounded
    dot = 0.7
}
if (format eq "png") {
    set terminal pngcairo size int(118.1 * width), int(118.1 * height) font "sans-serif,".font_size \
        fontscale 3.125 linewidth 4.17 dashlength 2 rounded
    dot = 3
}
if (format eq "tex") {
    set terminal cairolatex pdf size width cm, height cm font ",".font_size fontscale 0.75 \
        linewidth 4 dashlength 2 rounded header '\footnotesize'
    dot = 0.7
} else {
    set minussign
}
set output "./".name.(format eq "tex" ? "-art" : "").".".format

# The command that makes (x, y) the lower left corner of the next plot.
place(x, y, w, h) = sprintf("set margins at screen %f, at screen %f, at screen %f, at screen %f", \
    x / width, (x + w) / width, y / height, (y + h) / height)
