package=zlib

install_headers() { headers . zlib.h zconf.h; }

build() {
  compile {adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c
  archive z
}
