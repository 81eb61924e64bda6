package=zlib

install_headers() { headers . zlib.h zconf.h; }

build() {
  [[ $platform != macos ]] || flags+=(-Dfdopen=fdopen) # or zlib takes it for the Mac OS that had none
  compile {adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c
  archive z
}
