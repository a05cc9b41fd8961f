# These try the installation, the scripts round it and the memory that a sweep takes, so the sanitizer pass
# leaves them out.
set_tests_properties(test_install test_slurm test_scale PROPERTIES LABELS deployment)
