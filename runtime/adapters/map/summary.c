#include "adapters/map/summary.h"

#include <stdio.h>

void gait_tally_shape(gait_map_tally *tally, const gait_map_shape *shape) {
    tally->first_line = tally->first_line && tally->first_line < shape->line ? tally->first_line : shape->line;
    ++*(shape->is_patch ? &tally->patches : &tally->brushes);
}

gait_map_tally gait_kept_shapes(const gait_map_summary *summary) {
    gait_map_tally kept = {0};
    for (gait_map_role role = 0; role < GAIT_ROLE_FIRST_LEFT_OUT; role++) {
        kept.brushes += summary->roles[role].brushes;
        kept.patches += summary->roles[role].patches;
    }
    return kept;
}

typedef struct phrase {
    char text[96];
} phrase;

static phrase counted(uint32_t count, const char *one, const char *many) {
    phrase words;
    (void)snprintf(words.text, sizeof words.text, "%u %s", count, count == 1 ? one : many);
    return words;
}

static void note_tally(const gait_notes *notes, gait_note_kind kind, gait_map_tally tally, const char *remark) {
    phrase brushes = counted(tally.brushes, "brush", "brushes"), patches = counted(tally.patches, "patch", "patches");
    uint32_t total = tally.brushes + tally.patches;
    if (total > 0) {
        gait_add_note(notes, kind, "%s%s%s (%s line %u): %s", tally.brushes ? brushes.text : "",
                      tally.brushes && tally.patches ? " and " : "", tally.patches ? patches.text : "",
                      total == 1 ? "at" : "the first at", tally.first_line, remark);
    }
}

static uint32_t shapes_of(const gait_map_summary *summary, gait_map_role role) {
    return summary->roles[role].brushes + summary->roles[role].patches;
}

static void note_what_was_read(const gait_notes *notes, const gait_map *map, const gait_map_summary *summary) {
    static const char *const games[] = {"Quake", "Hexen 2", "Quake 2", "Quake 3"};
    static const char *const forms[] = {"standard faces", "Valve 220 faces", "brush primitives"};
    gait_map_tally kept = gait_kept_shapes(summary);
    phrase brushes = counted(kept.brushes, "brush", "brushes"), patches = counted(kept.patches, "patch", "patches");
    phrase entities = counted(summary->entities, "entity", "entities");
    gait_add_note(notes, GAIT_NOTE_READ, "a %s map with %s: %s, %s and %s", games[map->game], forms[map->form],
                  brushes.text, patches.text, entities.text);

    phrase starts = counted(summary->starts, "start", "starts");
    phrase triggers = counted(summary->triggers, "trigger", "triggers");
    gait_add_note(notes, GAIT_NOTE_READ, "%s and %s; brushes of water: %u, of ladders: %u, of clip: %u", starts.text,
                  triggers.text, shapes_of(summary, GAIT_ROLE_WATER),
                  shapes_of(summary, GAIT_ROLE_LADDER) + shapes_of(summary, GAIT_ROLE_CLIP_LADDER),
                  shapes_of(summary, GAIT_ROLE_CLIP));
    note_tally(notes, GAIT_NOTE_READ, summary->named_liquid,
               "solid, though the texture's name suggests a liquid; to swim there, make it a func_water");
    gait_note_size(notes, summary->bounds);
}

static void note_what_was_left_out(const gait_notes *notes, const gait_map_summary *summary) {
    static const char *const reasons[GAIT_ROLE_COUNT] = {
        [GAIT_ROLE_OMITTED] = "in a layer that is omitted from export",
        [GAIT_ROLE_ILLUSION] = "illusionary",
        [GAIT_ROLE_MIST] = "mist or fog",
        [GAIT_ROLE_UNDRAWN] = "nodraw or skip on every face",
        [GAIT_ROLE_FOR_MONSTERS] = "only for monsters, bots or items",
        [GAIT_ROLE_PORTAL] = "a portal, which only divides the map into areas",
        [GAIT_ROLE_COMPILER_HINT] = "a hint or an origin, only for the compiler",
        [GAIT_ROLE_NO_INSIDE] = "water or a trigger, but a patch has no inside",
        [GAIT_ROLE_FLAWED] = "degenerate",
    };
    for (gait_map_role role = GAIT_ROLE_FIRST_LEFT_OUT; role < GAIT_ROLE_COUNT; role++) {
        note_tally(notes, GAIT_NOTE_LEFT_OUT, summary->roles[role], reasons[role]);
    }
    phrase entities = counted(summary->omitted_entities, "entity", "entities");
    phrase models = counted(summary->models, "misc_model or external map", "misc_models or external maps");
    if (summary->omitted_entities > 0) {
        gait_add_note(notes, GAIT_NOTE_LEFT_OUT, "%s: %s", entities.text, reasons[GAIT_ROLE_OMITTED]);
    }
    if (summary->models > 0) {
        gait_add_note(notes, GAIT_NOTE_LEFT_OUT, "the shape of %s: in other files", models.text);
    }
}

void gait_note_map(const gait_notes *notes, const char *path, const gait_map *map, const gait_map_summary *summary) {
    gait_map_tally kept = gait_kept_shapes(summary);
    if (summary->flaws > GAIT_MAX_MAP_WARNINGS) {
        gait_add_note(notes, GAIT_NOTE_WARNING,
                      "%s: warning: %u more degenerate faces, brushes or patches are left out", path,
                      summary->flaws - GAIT_MAX_MAP_WARNINGS);
    }
    if (kept.brushes + kept.patches == 0) {
        gait_add_note(notes, GAIT_NOTE_WARNING, "%s: warning: every brush is left out; gait check tells why", path);
    }
    note_what_was_read(notes, map, summary);
    note_what_was_left_out(notes, summary);
}
