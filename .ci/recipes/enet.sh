package=enet
later_release=trixie

install_headers() { headers enet include/enet/*.h; }

build() {
  flags=(-Iinclude)
  [[ $platform == windows ]] || flags+=(-DHAS_{FCNTL,POLL,GETADDRINFO,GETNAMEINFO,INET_PTON,INET_NTOP,MSGHDR_FLAGS,SOCKLEN_T}=1)
  compile_as_one c {callbacks,host,list,packet,peer,protocol,unix,win32}.c
  archive enet
}
