# The program's own names must not stand in for those of a plug-in or a library.
set_target_properties(bench PROPERTIES C_VISIBILITY_PRESET hidden)
