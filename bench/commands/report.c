/* ratebench report */
#include <omp.h>

#include "commands/commands.h"
#include "report/report.h"
#include "sweep/experiment.h"
#include "tables/tables.h"

/* An interrupted sweep gets tables of what it finished, unless they would replace those of a whole one. */
static rb_status tabulate_if_interrupted(experiment *job, const char *path, const char *const *plugins,
                                         rb_error *error) {
    rb_error absent;
    g_autoptr(node) manifest = manifest_read(path, &absent);
    rb_status status = experiment_load_pending(job, error);
    if (status || !job->root) {
        return status;
    }
    if (manifest && !node_get(manifest, "unfinished")) {
        note("a later sweep in %s is unfinished; this report shows the last whole one", path);
        return RB_OK;
    }
    g_auto(tabulation) tables = {0};
    if (experiment_read(job, plugins, error) || experiment_open(job, path, false, error) ||
        !(job->sweep = plan_new(job->settings, job->work, omp_get_max_threads(), error)) ||
        tables_write(&tables, job->sweep, job->results, experiment_title(job), error)) {
        return error->status;
    }
    if (tables.unfinished) {
        note("%zu of %" G_GUINT64_FORMAT " runs are unfinished; repeat the run command to finish them",
             tables.unfinished, job->sweep->run_count);
    }
    return RB_OK;
}

static rb_status check_manifest(const char *path, rb_error *error) {
    g_autoptr(node) manifest = manifest_read(path, error);
    return manifest ? RB_OK : error->status;
}

static int report(int argc, char **argv, rb_error *error) {
    const struct option format = {"format", required_argument, NULL, 'f'};
    g_autoptr(GPtrArray) plugins = g_ptr_array_new();
    const char *formats = NULL, *path = NULL;
    if (command_read_short(argc, argv, format, &formats, plugins, &path, error)) {
        return error->status;
    }
    g_autofree char *work = g_build_filename(path, ".work", NULL);
    g_auto(experiment) job = {0};
    /* Opening would make a results folder of any other. */
    if ((!g_file_test(work, G_FILE_TEST_IS_DIR) && check_manifest(path, error)) ||
        !(job.results = folder_open(path, false, error)) ||
        tabulate_if_interrupted(&job, path, (const char *const *)plugins->pdata, error) ||
        check_manifest(path, error) || report_write(job.results, formats, error)) {
        return error->status;
    }
    note("the report is %s/report.html", path);
    return 0;
}

const command report_command = {
    "report",
    "Draw a results folder's figures and report again, with no rerun",
    "usage: ratebench report DIR [options]\n\n"
    "  --format LIST      any of svg, pdf, png and tex, parted by commas (default: svg)\n"
    "  --plugin FILE.so   the plug-ins of an interrupted sweep, whose tables are still to be written\n",
    report,
};
