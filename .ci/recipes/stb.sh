package=libstb

install_headers() { headers stb stb_image_write.h; }

# Gait only writes pictures.
build() {
  flags=(-DSTB_IMAGE_WRITE_IMPLEMENTATION)
  compile_as_one c stb_image_write.h
  archive stb
}
