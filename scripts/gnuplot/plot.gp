
# ---- The panels. ----

do for [i = 1:curves] {
    if (role[i] eq "contours") {
        set contour base
        unset surface
        eval "set cntrparam levels discrete ".levels
        set table $contours
        eval sprintf("splot $curve%d using 1:2:5", i)
        unset table
    }
}

eval scale("x", x_log, x_low, x_high, larger(2, int(panel_width / (x_log ? 0.95 : 1.25))))
eval scale("y", y_log, y_low, y_high, larger(2, int(panel_height / 0.7)))
if (z_label ne "") { eval scale("cb", z_log, z_low, z_high, int(panel_height / 0.7)) }
set border 15 front linewidth 0.5 linecolor rgb "#444444"
set tics nomirror out scale 0.4, 0.2 textcolor rgb "black"
set xtics offset 0, (format eq "svg" ? 0.35 : 0.25)
set ytics offset 0.5, 0
set cbtics offset -0.6, 0
set grid back linetype 1 linewidth 0.4 linecolor rgb "#E6E6E6"
set clip two
unset key

set multiplot
do for [p = 1:panels] {
    x = left + ((p - 1) % columns) * (panel_width + between)
    y = height - top - ((p - 1) / columns + 1) * (above + panel_height + below) + below
    eval place(x, y, panel_width, panel_height)
    unset label
    unset colorbox
    set label x_label at screen (x + panel_width / 2) / width, (y - 0.8) / height center noenhanced
    if (p == 1) {
        set label title at screen (letter * strlen(title) < width - left - right ? width + left - right : width) / 2 / width, \
            (height - 0.28) / height center noenhanced
        set label y_label at screen 0.25 / width, (legend_height + below + height - top - above) / 2 / height \
            center rotate by 90 noenhanced
    }
    if (p == 1 && z_label ne "") {
        set colorbox vertical user origin (width - right + 0.2) / width, y / height \
            size 0.22 / width, panel_height / height noborder
        set label z_label at screen (width - right + 1.72) / width, (y + panel_height / 2) / height \
            center rotate by 90 noenhanced
    }
    if (panels > 1) {
        set label heading[p] at screen (x + panel_width / 2) / width, \
            (y + panel_height + above - 0.25) / height center noenhanced
    }
    # The panels share their y axis, so only the first column shows its numbers.
    set ytics textcolor rgb "black" offset ((p - 1) % columns ? -1000 : 0.5), 0

    command = "plot NaN"
    do for [layer in layers] {
        do for [i = 1:curves] {
            if (role[i] eq layer) { if (panel[i] == p) {
                eval style(i, "$curve".i)
                command = command.", ".clause
            } }
        }
    }
    eval command
}

# ---- The legend: each entry is a small plot of its own. ----

$stroke << END
0   0.5 0.15 0.85 0
0.5 0.5 0.15 0.85 1
1   0.5 0.15 0.85 0
END
$plain << END
0 0.5 0.15 0.85 0
1 0.5 0.15 0.85 0
END
$point << END
0.5 0.5 0.15 0.85 1
END
$box << END
0 0.15 1 0.85 0
END
unset logscale xy
unset tics
unset border
unset grid
unset colorbox
set xrange [0:1]
set yrange [0:1]
column_width = sample + 0.35 + letter * legend_letters
indent = smaller(left, larger(0.1, (width - legend_columns * column_width) / 2))
row = 0
do for [k = 1:entries] {
    i = entry[k]
    x = indent + (row / legend_rows) * column_width
    y = legend_height - (row % legend_rows + 1) * line
    row = row + lines_of(label[i])
    eval place(x, y, sample, line)
    unset label
    set label label[i] at screen (x + sample + 0.15) / width, (y + line / 2) / height left noenhanced
    eval sprintf("is_lone = |$curve%d| == 1", i)
    eval style(i, role[i] eq "lost" ? "$box" : is_lone && role[i] ne "member" ? "$point" \
                  : strstrt("bound claim member", role[i]) ? "$plain" : "$stroke")
    eval "plot ".clause
}
unset multiplot
unset output

# cairolatex names its graphics after its output, so it draws NAME-art and leaves NAME.pdf to the pdf
# format. NAME.tex finds the two NAME-art files beside itself, wherever it is \input from.
if (format eq "tex") {
    set print "./".name.".tex"
    print '\begingroup\makeatletter'
    print '\providecommand\CurrentFilePath{.}\providecommand\Ginput@path{}%'
    print '\edef\Ginput@path{{\CurrentFilePath/}\Ginput@path}\let\input@path\Ginput@path'
    print '\makeatother\input{'.name.'-art.tex}\unskip\endgroup'
    unset print
}
