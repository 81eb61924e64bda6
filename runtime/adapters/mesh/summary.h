/* What Gait has to say about a model that it read. */
#pragma once

#include "adapters/common/placement.h"
#include "adapters/mesh/solids.h"

/* Notes what is solid and what is left out. It fails when nothing is solid, or too much. */
bool gait_summarize_nodes(const gait_model *model, const gait_judged_node *judged, gait_error *error);
/* `told` is what the designer gave, which wins over the file. */
void gait_note_axes(const gait_model *model, const gait_file_placement *told);
