installed=fonts-dejavu-core

install_headers() {
  mkdir -p "$prefix/fonts"
  cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "$prefix/fonts"
}
