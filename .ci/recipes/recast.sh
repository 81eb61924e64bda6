package=recastnavigation

install_headers() { headers recastnavigation Recast/Include/*.h; }

build() {
  flags=(-IRecast/Include)
  compile Recast/Source/Recast{,Alloc,Area,Contour,Filter,Mesh,Rasterization,Region}.cpp
  archive Recast
}
