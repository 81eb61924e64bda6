package=ode

install_headers() {
  headers ode include/ode/*.h
  sed 's/@ODE_PRECISION@/dDOUBLE/' include/ode/precision.h.in >"$prefix/include/ode/precision.h"
  sed 's/@ODE_VERSION@/0.16/' include/ode/version.h.in >"$prefix/include/ode/version.h"
}

# Gait finds its own contacts, and steps on one thread, so this leaves out meshes and ODE's threads.
build() {
  printf '#include <%s>\n' math.h stdint.h "$([[ $platform == windows ]] && echo malloc.h || echo alloca.h)" >"$scratch/config.h"
  echo '#include "typedefs.h"' >>"$scratch/config.h"
  flags=(-I"$scratch" -Iode/src -Iode/src/joints -Iou/include -DdNODEBUG -DODE_LIB
    -D_OU_NAMESPACE=odeou -D_OU_FEATURE_SET=_OU_FEATURE_SET_BASICS -DdOU_ENABLED=1 -DdTHREADING_INTF_DISABLED=1)
  [[ $platform == windows ]] || flags+=(-DHAVE_GETTIMEOFDAY -DHAVE_SYS_TIME_H)
  [[ $platform != web ]] || flags+=(-D_OU_TARGET_OS=_OU_TARGET_OS_GENUNIX)
  [[ $platform != macos ]] || flags+=(-D_OU_TARGET_OS=_OU_TARGET_OS_MAC -DMAC_OS_X_VERSION=1050) # it insists on a version
  compile_as_one cpp ode/src/joints/*.cpp
  compile ou/src/ou/{customization,malloc}.cpp $(ls ode/src/*.cpp | grep -vE 'trimesh|gimpact|libccd|export')
  if [[ $platform == windows ]]; then
    mkdir -p "$prefix/bin"
    $CXX -shared -static -o "$prefix/bin/gait-ode.dll" "$scratch"/*.o
  else
    archive ode
  fi
}
