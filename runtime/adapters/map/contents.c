#include "adapters/map/contents.h"

#include <string.h>

#include "gait/memory.h"

/* In a pattern, '?' is any letter and '*' any run of them. */
static bool matches(const char *pattern, const char *text) {
    const char *after_star = NULL, *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == '?' || *pattern == *text) {
            pattern++, text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

/* The first match counts. "e?u?" are the folders of Quake 2's own textures, whose flags editors need not write. */
static const struct {
    const char *folder; /* NULL for any folder, or none */
    const char *name;
    gait_map_matter matter;
    bool is_ladder;
} TEXTURES[] = {
    {NULL, "clip", GAIT_MAP_CLIP, false},
    {NULL, "playerclip", GAIT_MAP_CLIP, false},
    {"common", "full*clip", GAIT_MAP_CLIP, false},
    {NULL, "ladderclip", GAIT_MAP_CLIP, true},
    {"common", "ladder", GAIT_MAP_CLIP, true},

    {NULL, "origin", GAIT_MAP_COMPILER_HINT, false},
    {NULL, "hint", GAIT_MAP_COMPILER_HINT, false},
    {NULL, "hintskip", GAIT_MAP_COMPILER_HINT, false},
    {"common", "*hint*", GAIT_MAP_COMPILER_HINT, false},
    {"common", "lightgrid", GAIT_MAP_COMPILER_HINT, false},
    {"common", "alpha*", GAIT_MAP_COMPILER_HINT, false},
    {NULL, "areaportal", GAIT_MAP_PORTAL, false},
    {NULL, "antiportal", GAIT_MAP_PORTAL, false},
    {NULL, "clusterportal", GAIT_MAP_PORTAL, false},

    {NULL, "monsterclip", GAIT_MAP_FOR_MONSTERS, false},
    {NULL, "clip_mon", GAIT_MAP_FOR_MONSTERS, false},
    {NULL, "botclip", GAIT_MAP_FOR_MONSTERS, false},
    {NULL, "donotenter*", GAIT_MAP_FOR_MONSTERS, false},
    {NULL, "nodrop", GAIT_MAP_FOR_MONSTERS, false},

    {NULL, "nodrawnonsolid", GAIT_MAP_UNDRAWN, false},
    {"common", "nodraw", GAIT_MAP_UNDRAWN, false},
    {"common", "skip", GAIT_MAP_UNDRAWN, false}, /* Quake's "skip" is an unseen wall */
    {"e?u?", "skip", GAIT_MAP_UNDRAWN, false},
    {NULL, "trigger", GAIT_MAP_TRIGGER, false},
    {NULL, "aaatrigger", GAIT_MAP_TRIGGER, false},

    {"common", "*fog*", GAIT_MAP_MIST, false},
    {"sfx", "*fog*", GAIT_MAP_MIST, false},
    {"liquids*", "*fog*", GAIT_MAP_MIST, false},
    {"fog", "*", GAIT_MAP_MIST, false},
    {"fogs", "*", GAIT_MAP_MIST, false},

    {"liquids*", "*", GAIT_MAP_LIQUID, false},
    {"common", "*water*", GAIT_MAP_LIQUID, false},
    {"common", "*slime*", GAIT_MAP_LIQUID, false},
    {"common", "*lava*", GAIT_MAP_LIQUID, false},
    {"e?u?", "water*", GAIT_MAP_LIQUID, false},
    {"e?u?", "brwater", GAIT_MAP_LIQUID, false},
    {"e?u?", "bluwter", GAIT_MAP_LIQUID, false},
    {"e?u?", "sewer1", GAIT_MAP_LIQUID, false},
    {"e?u?", "brlava", GAIT_MAP_LIQUID, false},
    {"e?u?", "tlava*", GAIT_MAP_LIQUID, false},

    {"?*", "*water*", GAIT_MAP_SOLID_NAMED_LIQUID, false},
    {"?*", "*slime*", GAIT_MAP_SOLID_NAMED_LIQUID, false},
    {"?*", "*lava*", GAIT_MAP_SOLID_NAMED_LIQUID, false},
};

gait_map_contents gait_contents_of_texture(const char *texture) {
    char folder[32] = ""; /* the innermost */
    const char *name = texture;
    for (size_t length; name[length = strcspn(name, "/\\")] != '\0'; name += length + 1) {
        size_t kept = length < sizeof folder ? length : sizeof folder - 1;
        memcpy(folder, name, kept);
        folder[kept] = '\0';
    }
    if (*name == '*' || *name == '!') { /* Quake's and Half-Life's marks */
        return (gait_map_contents){.matter = GAIT_MAP_LIQUID};
    }
    for (size_t i = 0; i < GAIT_COUNT_OF(TEXTURES); i++) {
        if ((!TEXTURES[i].folder || matches(TEXTURES[i].folder, folder)) && matches(TEXTURES[i].name, name)) {
            return (gait_map_contents){TEXTURES[i].matter, TEXTURES[i].is_ladder};
        }
    }
    return (gait_map_contents){.matter = GAIT_MAP_SOLID};
}

enum {
    SOLID_OR_WINDOW = 1 | 2,
    LAVA_SLIME_OR_WATER = 8 | 16 | 32,
    MIST = 1 << 6,
    AREA_PORTAL = 1 << 15,
    PLAYER_CLIP = 1 << 16,
    MONSTER_CLIP = 1 << 17,
    ORIGIN = 1 << 24,
    LADDER = 1 << 29,
    SURFACE_HINT = 1 << 8,
    SURFACE_SKIP = 1 << 9,
};

gait_map_contents gait_contents_of_flags(uint32_t content_flags, uint32_t surface_flags, gait_map_contents by_texture) {
    /* The first that is set counts, so whatever stops a player comes before what does not. */
    static const struct {
        uint32_t flags;
        gait_map_matter matter;
    } meanings[] = {
        {ORIGIN, GAIT_MAP_COMPILER_HINT},       {AREA_PORTAL, GAIT_MAP_PORTAL},
        {SOLID_OR_WINDOW, GAIT_MAP_SOLID},      {PLAYER_CLIP, GAIT_MAP_CLIP},
        {LAVA_SLIME_OR_WATER, GAIT_MAP_LIQUID}, {MIST, GAIT_MAP_MIST},
        {MONSTER_CLIP, GAIT_MAP_FOR_MONSTERS},
    };
    if (surface_flags & (SURFACE_HINT | SURFACE_SKIP)) {
        return (gait_map_contents){.matter = surface_flags & SURFACE_HINT ? GAIT_MAP_COMPILER_HINT : GAIT_MAP_UNDRAWN};
    }
    bool is_ladder = by_texture.is_ladder || (content_flags & LADDER);
    for (size_t i = 0; i < GAIT_COUNT_OF(meanings); i++) {
        if (content_flags & meanings[i].flags) {
            return (gait_map_contents){meanings[i].matter, is_ladder};
        }
    }
    return (gait_map_contents){by_texture.matter, is_ladder};
}

gait_map_contents gait_mixed_contents(gait_map_contents a, gait_map_contents b) {
    return (gait_map_contents){a.matter > b.matter ? a.matter : b.matter, a.is_ladder || b.is_ladder};
}

/* In these, the games make a wall even of a brush with the trigger texture. */
static bool is_always_solid(const char *class_name) {
    static const char *const classes[] = {"",
                                          "worldspawn",
                                          "func_group",
                                          "func_detail*",
                                          "func_wall*",
                                          "func_static",
                                          "func_*door*",
                                          "func_*button",
                                          "func_plat*",
                                          "func_*train",
                                          "func_rotating",
                                          "func_bobbing",
                                          "func_pendulum",
                                          "func_breakable",
                                          "func_explosive",
                                          "func_pushable"};
    bool found = false;
    for (size_t i = 0; !found && i < GAIT_COUNT_OF(classes); i++) {
        found = matches(classes[i], class_name);
    }
    return found;
}

static gait_map_role role_of_contents(const char *class_name, gait_map_contents contents) {
    bool is_solid = contents.matter == GAIT_MAP_SOLID || contents.matter == GAIT_MAP_SOLID_NAMED_LIQUID;
    if (contents.is_ladder && contents.matter != GAIT_MAP_LIQUID) {
        return is_solid ? GAIT_ROLE_LADDER : GAIT_ROLE_CLIP_LADDER;
    }
    switch (contents.matter) {
    case GAIT_MAP_UNDRAWN:
        return GAIT_ROLE_UNDRAWN;
    case GAIT_MAP_TRIGGER:
        return is_always_solid(class_name) ? GAIT_ROLE_BLOCKING : GAIT_ROLE_TRIGGER;
    case GAIT_MAP_MIST:
        return GAIT_ROLE_MIST;
    case GAIT_MAP_FOR_MONSTERS:
        return GAIT_ROLE_FOR_MONSTERS;
    case GAIT_MAP_PORTAL:
        return GAIT_ROLE_PORTAL;
    case GAIT_MAP_CLIP:
        return GAIT_ROLE_CLIP;
    case GAIT_MAP_LIQUID:
        return GAIT_ROLE_WATER;
    default:
        return GAIT_ROLE_BLOCKING;
    }
}

/* A class that is not known here, such as a door or a platform, stands still and is what its contents say. */
gait_map_role gait_role_of(const char *class_name, gait_map_contents contents) {
    static const struct {
        const char *pattern;
        gait_map_role role;
    } classes[] = {
        {"*_illusionary*", GAIT_ROLE_ILLUSION}, {"trigger_*", GAIT_ROLE_TRIGGER},
        {"func_water", GAIT_ROLE_WATER},        {"func_ladder", GAIT_ROLE_CLIP_LADDER},
        {"func_areaportal", GAIT_ROLE_PORTAL},  {"func_monsterclip", GAIT_ROLE_FOR_MONSTERS},
    };
    if (contents.matter == GAIT_MAP_COMPILER_HINT) {
        return GAIT_ROLE_COMPILER_HINT;
    }
    for (size_t i = 0; i < GAIT_COUNT_OF(classes); i++) {
        if (matches(classes[i].pattern, class_name)) {
            return classes[i].role;
        }
    }
    return role_of_contents(class_name, contents);
}
