
# ---- Axes. Each function gives the command for one axis with room for `most` intervals. ----

round_step(s) = (unit = 10.0**floor(log10(s)), unit * (s <= unit ? 1 : s <= 2 * unit ? 2 : s <= 5 * unit ? 5 : 10))
decades(low, high) = log10(high) - log10(low)
stride(low, high, most) = (s = ceil(decades(low, high) / most - 0.01), s < 5 ? larger(s, 1) : int(round_step(s)))
power(k) = k == 0 ? text("1", "$1$") : k == 1 ? text("10", "$10$") \
    : text(sprintf("10^{%s%d}", k < 0 ? "−" : "", abs(k)), sprintf("$10^{%d}$", k))

even_ticks(axis, low, high, most) = sprintf("set %stics %.17g; set format %s '%s'", \
    axis, round_step((high - low) / (1.0 * most)), axis, text("%h", "$%h$"))
decade_ticks(axis, low, high, most) = (s = stride(low, high, most), \
    sprintf("set %stics (); set for [k = %d:%d:%d] %stics add (power(k) 10.0**k)", \
            axis, s * ceil(log10(low) / s - 1e-9), floor(log10(high) + 1e-9), s, axis))
minor_ticks(axis, low, high) = sprintf("; set for [k = %d:%d] for [m = 2:9] %stics add ('' m * 10.0**k 1)", \
    floor(log10(low)), floor(log10(high)), axis)
short_ticks(axis, low, high, most) = (s = high > 4 * low ? 0.0 : round_step((high - low) / (most - 0.5)), \
    sprintf("set %stics (); set for [k = %d:%d] %stics add (sprintf('%%g', %s) %s)", axis, \
            s > 0 ? ceil(low / s) : 3 * floor(log10(low)), s > 0 ? floor(high / s) : 3 * ceil(log10(high)), axis, \
            s > 0 ? sprintf("k * %.17g", s) : "one_two_five(k)", s > 0 ? sprintf("k * %.17g", s) : "one_two_five(k)"))
one_two_five(k) = (e = floor(k / 3.0), ((k - 3 * e)**2 + 1) * 10.0**e)
is_short(low, high, most) = floor(log10(high) + 1e-9) <= ceil(log10(low) - 1e-9) \
    || (decades(low, high) <= smaller(1.7, (most + 1) / 3.0) && low >= 0.001 && high <= 1000)

log_ticks(axis, low, high, most) = is_short(low, high, most) ? short_ticks(axis, low, high, most) \
    : decade_ticks(axis, low, high, most).(stride(low, high, most) == 1 ? minor_ticks(axis, low, high) : "")
scale(axis, is_log, low, high, most) = sprintf("set %srange [%.17g:%.17g]; ", axis, low, high) \
    .(is_log ? "set logscale ".axis."; ".log_ticks(axis, low, high, most) : even_ticks(axis, low, high, most))
