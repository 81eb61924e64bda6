installed=libcglm-dev

install_headers() { headers . /usr/include/cglm; }
