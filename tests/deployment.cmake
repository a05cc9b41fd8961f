# These try the installed program and the scripts around it, where sanitizers would add nothing.
set_tests_properties(test_install test_slurm PROPERTIES LABELS deployment)
