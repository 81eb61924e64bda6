#include <SDL2/SDL.h>
#include <imgui.h>

#include "gait/program.h"

extern "C" {
#include "window/gl.h"
#include "window/ui.h"
}

namespace {

// The system's, and the copy that comes with the programs where the system has none. Without either, ImGui's own
// serves.
const char SYSTEM_FONT[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const char FONT_FROM_PROGRAM[] = "/../share/gait/fonts/DejaVuSans.ttf";
const float FONT_SIZE = 14, PLOT_HEIGHT = 44;

const char VERTEX_SHADER[] = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;
uniform vec2 screen;
out vec2 glyph;
out vec4 paint;
void main() {
  glyph = texel;
  paint = color;
  gl_Position = vec4((position / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);
})";

const char FRAGMENT_SHADER[] = R"(
uniform sampler2D font;
in vec2 glyph;
in vec4 paint;
out vec4 pixel;
void main() { pixel = paint * texture(font, glyph); })";

GLuint program, vertex_array, vertex_buffer, index_buffer, font_texture;
// A click or a key press that begins and ends within one frame still counts.
bool was_clicked, was_pressed[SDL_NUM_SCANCODES];
gait_prompt_key prompt_key; // pressed in this frame
bool prompt_has_keys;       // ImGui says so only two frames later

struct prompt_state {
    const char *replacement;
    char *entered;
    size_t size;
    gait_prompt_key key;
};

int edit_prompt(ImGuiInputTextCallbackData *field) {
    prompt_state *prompt = static_cast<prompt_state *>(field->UserData);
    if (prompt->replacement) {
        field->DeleteChars(0, field->BufTextLen);
        field->InsertChars(0, prompt->replacement);
    }
    prompt->key = prompt_key;
    if (prompt_key == GAIT_PROMPT_ENTER) {
        SDL_strlcpy(prompt->entered, field->Buf, prompt->size);
        field->DeleteChars(0, field->BufTextLen);
    }
    return 0;
}

gait_prompt_key prompt_key_of(SDL_Scancode key) {
    switch (key) {
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        return GAIT_PROMPT_ENTER;
    case SDL_SCANCODE_UP:
        return GAIT_PROMPT_UP;
    case SDL_SCANCODE_DOWN:
        return GAIT_PROMPT_DOWN;
    default:
        return prompt_key;
    }
}

ImU32 packed(uint32_t color) {
    return IM_COL32(color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255);
}

char *read_font(size_t *size) {
    gait_error error;
    gait_file_path shipped;
    if (gait_program_folder(&shipped, &error)) {
        SDL_strlcat(shipped.text, FONT_FROM_PROGRAM, sizeof shipped.text);
        if (char *font = gait_read_file(nullptr, shipped.text, INT32_MAX, size, &error)) {
            return font;
        }
    }
    return gait_read_file(nullptr, SYSTEM_FONT, INT32_MAX, size, &error);
}

void load_font(ImFontAtlas *fonts) {
    size_t size;
    if (char *font = read_font(&size)) {
        fonts->AddFontFromMemoryTTF(font, static_cast<int>(size), FONT_SIZE); // which frees it
    }
    unsigned char *pixels;
    int width, height;
    fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    glGenTextures(1, &font_texture);
    glBindTexture(GL_TEXTURE_2D, font_texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void map_editing_keys(ImGuiIO &io) {
    const int keys[][2] = {{ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
                           {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
                           {ImGuiKey_Home, SDL_SCANCODE_HOME},
                           {ImGuiKey_End, SDL_SCANCODE_END},
                           {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
                           {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
                           {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
                           {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
                           {ImGuiKey_A, SDL_SCANCODE_A}};
    for (const int *key : keys) {
        io.KeyMap[key[0]] = key[1];
    }
}

void choose_style(ImGuiStyle &style) {
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.FramePadding = ImVec2(5, 2);
    style.ItemSpacing = ImVec2(6, 3);
    style.Colors[ImGuiCol_WindowBg] = ImColor(22, 26, 33, 232);
    style.Colors[ImGuiCol_FrameBg] = ImColor(48, 56, 70);
    style.Colors[ImGuiCol_Header] = ImColor(54, 66, 86);
    style.Colors[ImGuiCol_Button] = ImColor(56, 84, 124);
    style.Colors[ImGuiCol_SliderGrab] = style.Colors[ImGuiCol_SliderGrabActive] = ImColor(0, 0, 0, 0);
    style.GrabMinSize = 1;
    style.Colors[ImGuiCol_PlotLines] = ImColor(120, 210, 255);
}

} // namespace

bool gait_ui_open(gait_error *error) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    load_font(io.Fonts);
    map_editing_keys(io);
    choose_style(ImGui::GetStyle());
    glGenVertexArrays(1, &vertex_array);
    glGenBuffers(1, &vertex_buffer);
    glGenBuffers(1, &index_buffer);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
    gait_vertex_member(0, 2, GL_FLOAT, sizeof(ImDrawVert), offsetof(ImDrawVert, pos));
    gait_vertex_member(1, 2, GL_FLOAT, sizeof(ImDrawVert), offsetof(ImDrawVert, uv));
    gait_vertex_member(2, 4, GL_UNSIGNED_BYTE, sizeof(ImDrawVert), offsetof(ImDrawVert, col));
    program = gait_link_shaders(VERTEX_SHADER, FRAGMENT_SHADER, error);
    return program != 0;
}

void gait_ui_close(void) {
    if (ImGui::GetCurrentContext()) {
        ImGui::DestroyContext();
    }
}

void gait_ui_take_event(const SDL_Event *event) {
    ImGuiIO &io = ImGui::GetIO();
    if (event->type == SDL_TEXTINPUT) {
        io.AddInputCharactersUTF8(event->text.text);
    } else if (event->type == SDL_MOUSEWHEEL) {
        io.MouseWheel += static_cast<float>(event->wheel.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        was_clicked = true;
    } else if (event->type == SDL_KEYDOWN) {
        was_pressed[event->key.keysym.scancode] = true;
        prompt_key = prompt_key_of(event->key.keysym.scancode);
    }
}

bool gait_ui_wants_keys(void) {
    return prompt_has_keys || ImGui::GetIO().WantTextInput;
}

bool gait_ui_wants_mouse(void) {
    return ImGui::GetIO().WantCaptureMouse;
}

void gait_ui_begin_frame(int width, int height, double dt) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(static_cast<float>(width), static_cast<float>(height));
    io.DeltaTime = static_cast<float>(dt);
    int x, y;
    const bool is_down = SDL_GetMouseState(&x, &y) & SDL_BUTTON_LMASK, is_free = !SDL_GetRelativeMouseMode();
    io.MousePos = is_free ? ImVec2(static_cast<float>(x), static_cast<float>(y)) : ImVec2(-FLT_MAX, -FLT_MAX);
    io.MouseDown[0] = is_free && (is_down || was_clicked);
    io.KeyCtrl = SDL_GetModState() & KMOD_CTRL;
    io.KeyShift = SDL_GetModState() & KMOD_SHIFT;
    was_clicked = prompt_has_keys = false;
    for (int key = 0; key < SDL_NUM_SCANCODES; key++) {
        io.KeysDown[key] = was_pressed[key] || SDL_GetKeyboardState(nullptr)[key];
        was_pressed[key] = false;
    }
    ImGui::NewFrame();
}

void gait_ui_render(void) {
    prompt_key = GAIT_PROMPT_NONE;
    ImGui::Render();
    const ImDrawData *frame = ImGui::GetDrawData();
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "screen"), frame->DisplaySize.x, frame->DisplaySize.y);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
    for (int i = 0; i < frame->CmdListsCount; i++) {
        const ImDrawList *list = frame->CmdLists[i];
        glBufferData(GL_ARRAY_BUFFER, list->VtxBuffer.size_in_bytes(), list->VtxBuffer.Data, GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, list->IdxBuffer.size_in_bytes(), list->IdxBuffer.Data, GL_STREAM_DRAW);
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            glScissor(GLint(clip.x), GLint(frame->DisplaySize.y - clip.w), GLsizei(clip.z - clip.x),
                      GLsizei(clip.w - clip.y));
            glDrawElementsBaseVertex(
                GL_TRIANGLES, GLsizei(command.ElemCount), sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                gait_buffer_offset(command.IdxOffset * sizeof(ImDrawIdx)), GLint(command.VtxOffset));
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

void gait_ui_begin_panel(const char *name, gait_panel panel) {
    ImGui::SetNextWindowPos(ImVec2(panel.x, panel.y), ImGuiCond_Always, ImVec2(0, panel.rises ? 1 : 0));
    ImGui::SetNextWindowSizeConstraints(ImVec2(panel.width, 0), ImVec2(panel.width, panel.max_height));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
}

void gait_ui_end_panel(void) {
    ImGui::End();
}

void gait_ui_same_line(float x) {
    ImGui::SameLine(x);
}

void gait_ui_text(const char *text, uint32_t color) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void gait_ui_caption(const float pixel[2], const char *text, uint32_t color) {
    const ImVec2 size = ImGui::CalcTextSize(text), corner(pixel[0] - size.x / 2, pixel[1] - size.y);
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled(ImVec2(corner.x - 4, corner.y - 1), ImVec2(corner.x + size.x + 4, pixel[1] + 1),
                        IM_COL32(22, 26, 33, 190), 3);
    list->AddText(corner, packed(color), text);
}

bool gait_ui_section(const char *label, bool starts_open) {
    return ImGui::CollapsingHeader(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

bool gait_ui_button(const char *label, float width) {
    return ImGui::Button(label, ImVec2(width, 0));
}

bool gait_ui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(label, value);
}

// A bar under the number takes the place of ImGui's handle, which would cover it.
bool gait_ui_slider(const char *label, double *value, double low, double high, const char *format) {
    const ImVec2 corner = ImGui::GetCursorScreenPos(), size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
    const float share = static_cast<float>(high > low ? SDL_clamp((*value - low) / (high - low), 0, 1) : 1);
    ImDrawList *list = ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding, bottom = corner.y + size.y;
    list->AddRectFilled(corner, ImVec2(corner.x + size.x, bottom), ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    if (share > 0) {
        list->AddRectFilled(corner, ImVec2(corner.x + size.x * share, bottom), ImGui::GetColorU32(ImGuiCol_Button),
                            rounding);
    }
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool has_changed =
        ImGui::SliderScalar(label, ImGuiDataType_Double, value, &low, &high, format, ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor();
    return has_changed;
}

bool gait_ui_choice(const char *label, int *index, const char *const *choices, int count) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    return ImGui::Combo(label, index, choices, count, 20);
}

bool gait_ui_text_field(const char *hint, char *text, size_t size) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    return ImGui::InputTextWithHint("##text", hint, text, size);
}

// ImGui is kept from seeing Enter. It would let go of the keys for a frame, and what is typed next would be played.
gait_prompt_key gait_ui_prompt(const char *hint, bool takes_keys, const char *replacement, char *entered, size_t size) {
    static char typed[GAIT_PROMPT_SIZE];
    prompt_state prompt = {replacement, entered, size, GAIT_PROMPT_NONE};
    int &enter = ImGui::GetIO().KeyMap[ImGuiKey_Enter];
    if (takes_keys) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    enter = -1;
    ImGui::InputTextWithHint("##prompt", hint, typed, sizeof typed, ImGuiInputTextFlags_CallbackAlways, edit_prompt,
                             &prompt);
    enter = SDL_SCANCODE_RETURN;
    prompt_has_keys = takes_keys || ImGui::IsItemActive();
    return prompt.key;
}

void gait_ui_begin_log(float height) {
    ImGui::BeginChild("##log", ImVec2(0, height));
}

void gait_ui_end_log(bool shows_end) {
    if (shows_end || ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) {
        ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
}

void gait_ui_plot(const char *caption, const float *values, int count, float low, float high) {
    ImGui::TextUnformatted(caption);
    ImGui::PlotLines("##plot", values, count, 0, nullptr, low, high,
                     ImVec2(ImGui::GetContentRegionAvail().x, PLOT_HEIGHT));
}
