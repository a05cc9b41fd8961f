
# ---- How each kind of curve looks. Columns: x, y, low, high, and 1 where a marker goes. ----

# Okabe and Ito's colours, then Tol's, which colour-blind readers can tell apart. Markers and dashes
# tell the curves apart in greyscale.
array colours[10] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, \
                     0x56B4E9, 0x882255, 0x999933, 0x332288, 0x44AA99]
array markers[10] = [7, 5, 9, 13, 15, 6, 4, 8, 12, 2]
array lone_markers[6] = [1, 4, 8, 12, 10, 14] # for a bound at a single T
array dashes[6] = ["(5,5)", "(1,3)", "(8,2.5,1,2.5)", "(3,3)", "(12,3)", "(6,2,1,2,1,2)"]
set palette defined (0 "#440154", 1 "#3B528B", 2 "#21918C", 3 "#5EC962", 4 "#E5D82A")

# Further curves of one method are darker and lighter shades of its colour.
array tints[5] = [0, -0.5, 0.45, -0.25, 0.25]
tinted(part, tint) = sprintf("%02X", int(tint < 0 ? part * (1 + tint) : part + (255 - part) * tint))
mixed(rgb, tint) = tinted(rgb >> 16, tint).tinted(rgb >> 8 & 255, tint).tinted(rgb & 255, tint)
hue(i) = colour[i] ? mixed(colours[(colour[i] - 1) % 10 + 1], tints[variant[i] % 5 + 1]) : "222222"
ink(i, clear) = sprintf(" linecolor rgb '#%s%s'", clear, hue(i))
faint(i) = colour[i] ? ink(i, "80") : " linecolor rgb '#BBBBBB'"
marker(i) = markers[(look[i] + look[i] / 10 + 3 * variant[i]) % 10 + 1]
lone(i) = lone_markers[look[i] % 6 + 1]
dash(i) = " dashtype ".dashes[look[i] % 6 + 1]
stroke(data, weight) = sprintf("%s using 1:2 with lines linewidth %f", data, weight)
marks(data, type, size) = sprintf("%s using 1:($5 > 0 ? $2 : NaN) with points pointtype %d pointsize %f", \
    data, type, size * dot)
area(data) = data." using 1:3:4 with filledcurves fillstyle transparent solid 0.18 noborder"

band(i, data)      = area(data).ink(i, "")
region(i, data)    = area(data).ink(i, "")
fit(i, data)       = stroke(data, 5).ink(i, "C0")
member(i, data)    = stroke(data, 0.5).faint(i).", ".marks(data, 7, 0.3).faint(i)
shaded(i, data)    = stroke(data, 0.7).sprintf(" linecolor palette cb %.17g, ", shade[i]) \
                     .marks(data, 7, 0.4).sprintf(" linecolor palette cb %.17g", shade[i])
measured(i, data)  = stroke(data, 1.35).ink(i, "").", ".marks(data, marker(i), 0.68).ink(i, "")
bound(i, data)     = stroke(data, 0.7).dash(i).ink(i, "").", ".marks(data, lone(i), 0.9).ink(i, "")
claim(i, data)     = stroke(data, 1.0).dash(i).ink(i, "").", ".marks(data, lone(i), 0.9).ink(i, "")
exact(i, data)     = marks(data, 6, 1.05)." linewidth 0.5".ink(i, "")
level(i, data)     = stroke(data, 0.6)." linecolor rgb '#888888'"
path(i, data)      = stroke(data, 0.6).ink(i, "").", ".marks(data, marker(i), 0.4).ink(i, "")
graph(i, data)     = stroke(data, 0.9)." linecolor rgb '#777777'"
contours(i, data)  = "$contours using 1:2 with lines linewidth 0.4 linecolor rgb '#AAAAAA'"
zero(i, data)      = marks(data, 11, 1).ink(i, "")
best(i, data)      = marks(data, 6, 1.4)." linewidth 0.9 linecolor rgb 'black'"
violation(i, data) = marks(data, 3, 0.95)." linewidth 0.7 linecolor rgb '#C00000'"
ridge(i, data)     = stroke(data, 2.4)." linecolor rgb 'white', ".stroke(data, 1)." linecolor rgb 'black'"

# Columns: left, bottom, right, top, value.
box(data)          = data." using 1:2:1:3:2:4"
cells(i, data)     = box(data).":5 with boxxyerror fillstyle solid border linewidth 0.4 linecolor palette"
lost(i, data)      = box(data)." with boxxyerror fillstyle solid border linewidth 0.4 linecolor rgb '#DDDDDD'"

# From the back to the front.
layers = "cells lost region contours graph band level fit member shaded measured bound claim path ridge " \
         ."exact zero best violation"

# The command that puts the plot clause of curve i into `clause`.
style(i, data) = sprintf("clause = %s(%d, '%s')", role[i], i, data)
