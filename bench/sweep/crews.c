/* Sorts the series of each problem and method into crews. The config alone decides them. */
#include "sweep/problems.h"

static int by_kinship(const void *a, const void *b) {
    const series *first = *(series *const *)a, *second = *(series *const *)b;
    if (first->problem != second->problem || first->method != second->method) {
        return first < second ? -1 : 1;
    }
    if (first->kinship != second->kinship) {
        return first->kinship < second->kinship ? -1 : 1;
    }
    return first->per_horizon != second->per_horizon ? first->per_horizon - second->per_horizon
                                                     : (first > second) - (first < second);
}

static bool are_kin(const series *a, const series *b) {
    return a->problem == b->problem && a->method == b->method && a->kinship == b->kinship &&
           a->per_horizon == b->per_horizon;
}

static store_key key_of(const plan *sweep, const crew *team) {
    const config *settings = sweep->settings;
    const series *first = team->lanes[0];
    store_key key = first->problem->key;
    key_add_text(&key, first->method->method->name);
    registry_add_to_key(settings->known, first->method->method, &key);
    key_add(&key, first->problem->horizons,
            first->per_horizon ? 0 : first->problem->horizon_count * sizeof(uint64_t));
    key_add(&key, settings->epsilons, settings->epsilon_count * sizeof(double));
    key_add(&key, &settings->record_all, sizeof settings->record_all);
    for (size_t lane = 0; lane < team->count; lane++) {
        held_recipe held;
        const rb_recipe *recipe = series_recipe(team->lanes[lane], &held);
        key_add_bindings(&key, recipe->bindings, recipe->binding_count);
        for (const rb_schedule *setting = recipe->settings; setting < recipe->settings + RB_SETTINGS;
             setting++) {
            key_add(&key, &setting->count, sizeof setting->count);
            for (size_t i = 0; i < setting->count; i++) {
                key_add_text(&key, setting->formulas[i]);
            }
        }
    }
    return key;
}

/* Two series gain little from a batch, so they run alone, unless each would have to fetch large data. */
static size_t crew_size(series *const *waiting, size_t count) {
    const series *first = waiting[0];
    size_t size = 1;
    if (first->method->method->flags & RB_SINGLE || first->problem->dependence & RB_ON_METHOD) {
        return 1;
    }
    while (size < MIN(count, RB_LANES) && are_kin(first, waiting[size])) {
        size++;
    }
    return size > 2 || first->problem->parts > 2 ? size : 1;
}

void plan_crews(plan *sweep) {
    series **order = g_new(series *, sweep->series_count + 1);
    size_t count = 0;
    for (series *curve = sweep->series; curve->method; curve++) {
        order[count] = curve;
        count += !curve->skipped;
    }
    qsort(order, count, sizeof *order, by_kinship);
    GArray *crews = g_array_new(FALSE, FALSE, sizeof(crew));
    for (size_t next = 0; next < count;) {
        crew team = {order + next, crew_size(order + next, count - next)};
        for (size_t lane = 0; lane < team.count; lane++, next++) {
            order[next]->crew = crews->len;
            order[next]->lane = lane;
            team.wanted |= order[next]->wanted;
        }
        team.key = key_of(sweep, &team);
        g_array_append_val(crews, team);
    }
    sweep->crew_count = crews->len;
    sweep->crews = (crew *)g_array_free(crews, FALSE);
    g_ptr_array_add(sweep->owned, order);
    g_ptr_array_add(sweep->owned, sweep->crews);
}
