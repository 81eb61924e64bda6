---@meta
-- The window. Only gait-play has it, and the functions after `resume_state`. Colors are 0xRRGGBBAA.

---@class gait.native
---@field window native.Window
---@field ui native.Ui
local native = {}

---Only in gait. Replaces this process with gait-play.
---@param args string[]
---@return string # why it could not
function native.start_window_program(args) end

---Every field of the state but a tree's and the unused slots, by name.
---@param hero Hero
---@return table<string, any>
function native.export_state(hero) end

---Every name that a state may have.
---@param hero Hero
---@return table<string, true>
function native.state_names(hero) end

---Takes the values that suit the hero's library and level, and moves the world's clock to the state's tick.
---@param hero Hero alone in a world that is offline
---@param state table<string, any>
function native.import_state(hero, state) end

---The same, but it changes nothing unless the state is sound. Names that are no field's are passed over.
---@param hero Hero alone in a world that is offline
---@param state table<string, any>
---@return true? ok, string? problem reads on from "the state"
function native.resume_state(hero, state) end

---@param hero Hero
---@return number # degrees that what it stands on turned it in the last tick
function native.base_turn_of(hero) end

---@param hero Hero
---@return { point: vec3, normal: vec3 }[]
function native.contacts_of(hero) end

---@alias native.Placing { solid: integer, mesh: integer, is_volume: boolean, moves: boolean }

---This and the next two are only in gait-web. Raises for a level that is too large to draw.
---@param level native.Level
---@return string[] meshes each of `gait_vertex`, three to a triangle; the first is all that stands still in the world
---@return native.Placing[] placings of the others
function native.level_surfaces(level) end

---@param world native.World
---@param seconds number for the movers
---@param share number of the last tick, for the props
---@param solids integer[]
---@return string # 8 floats for each: its position, its rotation, and 1 if it is present
function native.packed_poses(world, seconds, share, solids) end

---The cables, and the sketches of gravity volumes.
---@param world native.World
---@param seconds number
---@param share number
---@return string # 6 floats and a color for each line
function native.level_lines(world, seconds, share) end

---@class native.Window
local window = {}

---@param title string
---@param width integer
---@param height integer
---@return true? ok, string? message
function window.open(title, width, height) end

function window.close() end

---@class native.Devices
---@field held table<string, true> by names such as "W" and "Pad a"
---@field pressed table<string, true> went down since the last frame
---@field mouse_x number pixels
---@field mouse_y number
---@field wheel number
---@field left_x number from -1 to 1
---@field left_y number down is positive
---@field right_x number
---@field right_y number
---@field width number
---@field height number
---@field has_gamepad boolean
---@field wants_to_close boolean

---@return native.Devices
function window.begin_frame() end

---@param screenshot? native.Draft gets the frame as PNG
---@return true? ok, string? message
function window.end_frame(screenshot) end

---@param is_captured boolean
function window.capture_mouse(is_captured) end

---@param name string
---@return boolean
function window.is_control(name) end

---@param level native.Level
---@return true? ok, string? message
function window.load_level(level) end

---@param world native.World of the loaded level
---@param view table the members of `gait_view`, `seconds` for the movers, and `share` of the last tick for the props
function window.begin_scene(world, view) end

function window.end_scene() end

---@param shape table with a BodyState's `shape`, `size`, `position` and perhaps `rotation`
---@param color integer
function window.shape(shape, color) end

---@param file native.ClipFile with its skin
---@param bones native.BonePlacement[]
---@param space { origin: vec3, x: vec3, y: vec3, z: vec3 } the file's, in the world
function window.skin(file, bones, space) end

---@param from vec3
---@param to vec3
---@param color integer
function window.line(from, to, color) end

---@param at vec3
---@param text string
---@param color integer
function window.caption(at, text, color) end

---A widget that edits a value returns the new one, or nothing while it is unchanged.
---@class native.Ui
---@field begin_panel fun(name: string, panel: table) takes the members of `gait_panel`
---@field end_panel fun()
---@field same_line fun(x?: number)
---@field text fun(text: string, color?: integer)
---@field section fun(label: string, starts_open?: boolean): boolean
---@field button fun(label: string, width?: number): boolean
---@field checkbox fun(label: string, value: boolean): boolean?
---@field slider fun(label: string, value: number, low: number, high: number, format: string): number?
---@field choice fun(label: string, value: string, choices: string[]): string?
---@field text_field fun(hint: string, text: string): string?
---@field plot fun(caption: string, values: number[], low: number, high: number)
---@field prompt fun(hint: string, takes_keys?: boolean, replacement?: string): string?, string, boolean gives "enter",
---"up" or "down" if that was pressed, what was entered, and whether keys are being typed
---@field begin_log fun(height: number)
---@field end_log fun(shows_end?: boolean)
