package=libsdl2

# Its own settings for Windows, less sound, force feedback, sensors and its renderers. Gait's main is an ordinary one.
install_headers() {
  headers SDL2 include/*.h
  {
    echo '#define HAVE_LIBC 1'
    grep -vE '^#define (SDL_(AUDIO_DRIVER|HAPTIC|SENSOR|VIDEO_(RENDER|OPENGL_E|VULKAN)|JOYSTICK_VIRTUAL)|HAVE_WINDOWS_GAMING)' \
      include/SDL_config_windows.h
    printf '#define SDL_%s_DISABLED 1\n' AUDIO HAPTIC SENSOR RENDER POWER
    printf '#define %s\n' SDL_MAIN_HANDLED DECLSPEC
  } >"$prefix/include/SDL2/SDL_config.h"
}

build() {
  # Its sources reach the headers by relative paths, and insist on a table of every function, used or not.
  cp -r src "$scratch/src"
  ln -s "$prefix/include/SDL2" "$scratch/include"
  cd "$scratch/src"
  echo '#define SDL_DYNAMIC_API 0' >dynapi/SDL_dynapi.h
  flags=(-I"$prefix/include/SDL2" -Ihidapi/hidapi -O1)
  compile *.c {atomic,audio,cpuinfo,events,file,haptic,hidapi,joystick,locale,render,sensor,stdlib,thread,timer,video}/*.c \
    {core,joystick,loadso,locale,thread,timer,video}/windows/*.c joystick/hidapi/*.c thread/generic/SDL_syscond.c \
    video/{dummy,yuv2rgb}/*.c
  archive SDL2
}
