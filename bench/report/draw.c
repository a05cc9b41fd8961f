/* Runs gnuplot on the staged scripts: a few processes side by side, each for several pictures. */
#include <glib/gstdio.h>
#include <omp.h>

#include "report/figure.h"

typedef struct picture {
    figure *drawn;
    format kind;
    char *edited;  /* the path of the user's version of the script, or NULL */
    char *failure; /* what gnuplot said */
} picture;

typedef struct studio {
    const char *gnuplot, *staged;
    char **environment;
} studio;

static char *output_path(const studio *place, const picture *job) {
    return g_strdup_printf("%s/%s.%s", place->staged, job->drawn->name, format_names[job->kind]);
}

static bool is_drawn(const studio *place, const picture *job) {
    g_autofree char *path = output_path(place, job);
    GStatBuf about;
    return !g_stat(path, &about) && about.st_size > 0;
}

/* gnuplot's last line has the place and the cause. */
static char *complaint(char *said) {
    const char *last = strrchr(g_strstrip(said), '\n');
    return g_strdup(*said ? (last ? last + 1 : said) : "it wrote no picture");
}

/* Returns what went wrong, or NULL. */
static char *run_gnuplot(const studio *place, const picture *jobs, size_t count) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, place->gnuplot, "-d", NULL);
    for (const picture *job = jobs; job < jobs + count; job++) {
        g_autofree char *setting = g_strdup_printf("folder = '.'; format = '%s'", format_names[job->kind]);
        g_autofree char *script = g_strdup_printf("./%s.gp", job->drawn->name);
        g_strv_builder_add_many(builder, "-e", "reset session", "-e", setting,
                                job->edited ? job->edited : script, NULL);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autofree char *said = NULL;
    g_autoptr(GError) failure = NULL;
    int status = 0;
    if (!g_spawn_sync(place->staged, arguments, place->environment, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                      NULL, &said, &status, &failure)) {
        return g_strdup(failure->message);
    }
    if (!g_spawn_check_wait_status(status, &failure) && !*said) {
        return g_strdup(failure->message);
    }
    for (size_t i = 0; i < count && !status; i++) {
        status = !is_drawn(place, jobs + i);
    }
    return status ? complaint(said) : NULL;
}

/* An error ends gnuplot, so after one each picture gets a process of its own. */
static void draw_batch(const studio *place, picture *jobs, size_t count) {
    g_autofree char *failure = count > 1 ? run_gnuplot(place, jobs, count) : NULL;
    for (picture *job = jobs; job < jobs + count; job++) {
        job->failure = failure || count == 1 ? run_gnuplot(place, job, 1) : NULL;
        g_autofree char *output = output_path(place, job);
        if (job->failure) {
            g_unlink(output);
        }
    }
}

/* Edited scripts, which come last, run alone: they may leave gnuplot in any state. */
static void draw_all(const studio *place, GArray *jobs, size_t unedited) {
    enum { LARGEST_BATCH = 12 };
    size_t threads = omp_get_max_threads();
    size_t size = CLAMP((unedited + threads - 1) / threads, 1, LARGEST_BATCH),
           batches = (unedited + size - 1) / size;
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < batches + jobs->len - unedited; i++) {
        size_t first = i < batches ? i * unedited / batches : unedited + i - batches;
        size_t end = i < batches ? (i + 1) * unedited / batches : first + 1;
        draw_batch(place, &g_array_index(jobs, picture, first), end - first);
    }
}

static rb_status stage(const study *all, const figure *drawn, rb_error *error) {
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GString) data = g_string_new(NULL);
    figure_script(drawn, script);
    figure_data(drawn, data);
    bool failed = folder_append(all->results, study_text(all, "figures/%s.gp", drawn->name), script, error) ||
                  folder_append(all->results, study_text(all, "figures/%s.dat", drawn->name), data, error);
    return failed ? error->status : RB_OK;
}

/* Returns how many of the figure's pictures have an unedited script. */
static size_t add_jobs(const study *all, figure *drawn, GArray *jobs, size_t unedited) {
    const char *name = study_text(all, "figures/%s.gp", drawn->name);
    g_autofree char *path = folder_path(all->results, name);
    bool edited = folder_is_edited(all->results, name);
    size_t count = 0;
    for (format kind = 0; kind < FORMATS; kind++) {
        if (drawn->formats >> kind & 1) {
            picture job = {drawn, kind, edited ? g_canonicalize_filename(path, NULL) : NULL};
            g_array_insert_val(jobs, edited ? jobs->len : unedited + count++, job);
        }
    }
    if (edited) {
        figure_say(drawn, "It is drawn by an edited script.");
    }
    return count;
}

static void picture_clear(void *item) {
    g_free(((picture *)item)->edited);
    g_free(((picture *)item)->failure);
}

static void tell_failures(const study *all, const GArray *jobs, rb_error *failure) {
    for (size_t i = 0; i < jobs->len; i++) {
        const picture *job = &g_array_index(jobs, picture, i);
        if (job->failure && job->kind == FORMAT_SVG) {
            job->drawn->trouble = study_text(all, "gnuplot failed: %s", job->failure);
        }
        if (job->failure && !failure->status) {
            rb_fail(failure, RB_FAILURE, "gnuplot failed to draw figures/%s.%s: %s%s", job->drawn->name,
                    format_names[job->kind], job->failure,
                    job->edited ? ". Its script was edited: mend it, or delete it to get the original" : "");
        }
        job->drawn->formats &= ~((job->failure ? 1U : 0U) << job->kind);
    }
}

rb_status figures_draw(const study *all, GPtrArray *figures, rb_error *failure, rb_error *error) {
    g_autofree char *found = g_find_program_in_path("gnuplot");
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(picture));
    g_array_set_clear_func(jobs, picture_clear);
    size_t unedited = 0;
    EACH(figure, drawn, figures) {
        if (drawn->trouble) {
            continue;
        }
        if (stage(all, drawn, error)) {
            return error->status;
        }
        if (found) {
            unedited += add_jobs(all, drawn, jobs, unedited);
        } else {
            drawn->trouble = "gnuplot was not found";
            rb_fail(failure, RB_FAILURE,
                    "gnuplot is not on the PATH, so the report has no figures. Install it (on Debian, "
                    "gnuplot-nox), then draw them with 'ratebench report'");
        }
    }
    if (!jobs->len) {
        return RB_OK;
    }
    /* An edited script may name files by their path from the published folder. */
    g_autofree char *relative = folder_path(all->results, "figures");
    g_autofree char *published = g_canonicalize_filename(relative, NULL);
    g_autofree char *staged = folder_staged_path(all->results, "figures");
    g_autofree char *gnuplot = g_canonicalize_filename(found, NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "GNUPLOT_LIB", published, TRUE);
    draw_all(&(studio){gnuplot, staged, environment}, jobs, unedited);
    tell_failures(all, jobs, failure);
    return RB_OK;
}
