# Redraw with:  gnuplot NAME.gp   or   gnuplot -e "format='pdf'" NAME.gp   (svg, pdf, png or tex)
# Edit freely: ratebench keeps an edited script, and draws it with fresh numbers from NAME.dat.

set encoding utf8
if (!exists("format")) { format = "svg" }
text(plain, tex) = format eq "tex" ? tex : plain
without_font(plain, spelt) = format eq "svg" ? plain : spelt

# Work in this script's folder, wherever gnuplot was started.
if (!exists("folder")) {
    folder = "."
    do for [i = 1:strlen(ARG0)] { if (ARG0[i:i] eq "/") { folder = ARG0[1:i] } }
}
cd folder

