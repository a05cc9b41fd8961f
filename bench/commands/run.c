/* ratebench run */
#include <getopt.h>
#include <omp.h>
#include <signal.h>
#include <unistd.h>

#include "commands/commands.h"
#include "report/report.h"
#include "sweep/experiment.h"
#include "sweep/schedule.h"
#include "tables/tables.h"

enum { MOST_THREADS = 1024, MOST_SHARDS = 100000 };

typedef struct run_options {
    const char *config, *out;
    int threads;
    shard share;
    bool dry_run, as_csv, no_figures;
    GPtrArray *sets, *plugins;
} run_options;

static rb_status read_shard(const char *text, shard *share, rb_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    guint64 index = 0, count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, count - 1, &index, NULL)) {
        return rb_fail(error, RB_BAD_INPUT,
                       "--shard takes I/N, with I from 0 to N - 1 and N up to %d, not '%s'", MOST_SHARDS,
                       text);
    }
    *share = (shard){index, count};
    return RB_OK;
}

static int read_options(int argc, char **argv, run_options *given, rb_error *error) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"jobs", required_argument, NULL, 'j'},
                                            {"set", required_argument, NULL, 's'},
                                            {"plugin", required_argument, NULL, 'p'},
                                            {"shard", required_argument, NULL, 'S'},
                                            {"dry-run", no_argument, NULL, 'n'},
                                            {"csv", no_argument, NULL, 'c'},
                                            {"no-figures", no_argument, NULL, 'F'},
                                            {0}};
    for (int code = 0; (code = getopt_long(argc, argv, ":o:j:", options, NULL)) != -1;) {
        guint64 threads = given->threads;
        if (code == '?' || code == ':') {
            return command_bad_option(code, argv, options, error);
        }
        if (code == 'j' && !g_ascii_string_to_unsigned(optarg, 10, 1, MOST_THREADS, &threads, NULL)) {
            return rb_fail(error, RB_BAD_INPUT, "-j takes a number of threads from 1 to %d, not '%s'",
                           MOST_THREADS, optarg);
        }
        if (code == 'S' && read_shard(optarg, &given->share, error)) {
            return error->status;
        }
        if (code == 's' || code == 'p') {
            g_ptr_array_add(code == 's' ? given->sets : given->plugins, optarg);
        }
        given->threads = (int)threads;
        given->out = code == 'o' ? optarg : given->out;
        given->dry_run |= code == 'n';
        given->as_csv |= code == 'c';
        given->no_figures |= code == 'F';
    }
    g_ptr_array_add(given->plugins, NULL);
    given->config = argv[optind];
    return optind + 1 == argc
               ? RB_OK
               : rb_fail(error, RB_BAD_INPUT, "run takes one config; see 'ratebench run --help'");
}

static rb_status load(experiment *job, const run_options *given, rb_error *error) {
    job->base = g_path_get_dirname(given->config);
    job->name = g_path_get_basename(given->config);
    char *ending = strrchr(job->name, '.');
    if (ending && ending > job->name + strspn(job->name, ".")) {
        *ending = '\0';
    }
    if (!(job->root = document_read(given->config, error))) {
        return error->status;
    }
    for (size_t i = 0; i < given->sets->len; i++) {
        if (document_set(job->root, given->sets->pdata[i], error)) {
            return error->status;
        }
    }
    return experiment_read(job, (const char *const *)given->plugins->pdata, error);
}

static int conclude(const tabulation *tables, rb_error *error) {
    const config *settings = tables->sweep->settings;
    bool as_expected = true;
    for (size_t i = 0; i < check_count(settings); i++) {
        if (i < settings->claim_count && !summary_rows(&tables->checks[i])) {
            return node_fail(settings->claims[i].place, error,
                             "the claim '%s' matches no run; check its method, problem and where",
                             settings->claims[i].name);
        }
        as_expected &= summary_as_expected(&tables->checks[i]);
    }
    return as_expected ? 0 : EXIT_CHECK_FAILED;
}

static int finish(experiment *job, const run_options *given, const char *out, rb_error *error) {
    g_auto(tabulation) tables = {0};
    if (tables_write(&tables, job->sweep, job->results, experiment_title(job), error)) {
        return error->status;
    }
    experiment_mark_done(job);
    if (store_compact(job->work, error) || tables_print(&tables, given->as_csv, error)) {
        return error->status;
    }
    fflush(stdout);
    if (!given->no_figures && report_write(job->results, NULL, error)) {
        return error->status;
    }
    note(given->no_figures ? "the results are in %s" : "the results are in %s; open report.html", out);
    return conclude(&tables, error);
}

static void on_interrupt(int number) {
    static const char message[] = "\nratebench: interrupted; the same command finishes the sweep\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    signal(number, SIG_DFL);
    raise(number);
}

static int run(int argc, char **argv, rb_error *error) {
    g_autoptr(GPtrArray) sets = g_ptr_array_new(), plugins = g_ptr_array_new();
    run_options given = {.threads = omp_get_max_threads(), .sets = sets, .plugins = plugins};
    g_auto(experiment) job = {0};
    if (read_options(argc, argv, &given, error) || load(&job, &given, error)) {
        return error->status;
    }
    g_autofree char *out = given.out ? g_strdup(given.out) : g_build_filename("results", job.name, NULL);
    g_autofree char *earlier_work = g_build_filename(out, ".work", NULL);
    bool is_shard = given.share.count > 0;
    /* A new folder is made only once the input has proved good. */
    bool resumes = !given.dry_run && g_file_test(earlier_work, G_FILE_TEST_IS_DIR);
    if ((resumes && experiment_open(&job, out, is_shard, error)) ||
        !(job.sweep = plan_new(job.settings, job.work, given.threads, error))) {
        return error->status;
    }
    if (given.dry_run) {
        schedule_estimate(job.sweep, given.as_csv);
        return 0;
    }
    if (signal(SIGINT, on_interrupt) == SIG_IGN) {
        signal(SIGINT, SIG_IGN);
    }
    if (experiment_open(&job, out, is_shard, error) || experiment_mark_pending(&job, error) ||
        schedule_run(job.sweep, given.share, error)) {
        return error->status;
    }
    return is_shard ? 0 : finish(&job, &given, out, error);
}

const command run_command = {
    "run",
    "Run a config's sweep, check its bounds and claims, and draw the figures",
    "usage: ratebench run CONFIG [options]\n\n"
    "  -o, --output DIR   the results folder (default: results/<config name>)\n"
    "  -j, --jobs N       threads (default: one for each core); results do not depend on it\n"
    "  --set KEY=VALUE    change the config, as in --set problems.0.data=my.svm\n"
    "  --dry-run          check the input, and estimate runs, memory and disk\n"
    "  --csv              print checks.csv in place of the short tables\n"
    "  --no-figures       write the tables only\n"
    "  --shard I/N        compute share I of N (I from 0) and stop; a plain run then finishes\n"
    "  --plugin FILE.so   add methods and problems\n\n"
    "The same command resumes an interrupted sweep. Exit status: 0 as expected, 1 a bound is violated or a\n"
    "claim is not shown to hold, 2 bad input, 3 the machine failed.\n",
    run,
};
