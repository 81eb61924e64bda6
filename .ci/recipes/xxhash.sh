installed=libxxhash-dev

install_headers() { headers . /usr/include/xxhash.h; }
