package=imgui

install_headers() { headers . imgui.h imconfig.h; }

build() {
  flags=(-DIMGUI_DISABLE_WIN32_DEFAULT_IME_FUNCTIONS)
  compile imgui{,_draw,_tables,_widgets}.cpp
  archive imgui
}
