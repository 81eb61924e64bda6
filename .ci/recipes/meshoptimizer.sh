package=meshoptimizer

install_headers() { headers . src/meshoptimizer.h; }

# Gait only decodes.
build() {
  compile src/{indexcodec,vertexcodec,vertexfilter}.cpp
  archive meshoptimizer
}
