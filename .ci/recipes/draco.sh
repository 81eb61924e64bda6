package=draco

install_headers() {
  (cd src && find draco -name '*.h' -exec cp --parents -t "$prefix/include" {} +)
  printf '#define DRACO_%s_SUPPORTED\n' {POINT_CLOUD,MESH}_COMPRESSION NORMAL_ENCODING {STANDARD,PREDICTIVE}_EDGEBREAKER \
    BACKWARDS_COMPATIBILITY >"$prefix/include/draco/draco_features.h"
}

# Gait only decodes.
build() {
  cd src/draco
  local files
  mapfile -t files < <(find attributes compression core metadata -name '*.cc' | grep -vE 'test|encod|shannon|timer|options_' | sort)
  compile "${files[@]}" point_cloud/point_cloud.cc mesh/{corner_table,mesh,mesh_attribute_corner_table,mesh_misc_functions}.cc
  archive draco
}
