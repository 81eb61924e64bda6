---@meta
-- What scripts/loader builds a library with, in a simulation VM.

---@class gait.native
local native = {}

---@return table<string, string> # the path of each shipped script, by its bare name
function native.shipped_scripts() end

---@return table<string, string> # likewise. They exclude each other, so they are listed apart
function native.shipped_presets() end

---@param params table<string, any> by dotted name
---@return true? ok, string? message
function native.set_defaults(params) end

---Writes to standard error.
---@param text string
function native.write_log(text) end

---The set of fields of this name, which a mode and its hooks share. It is made on first use.
---@param name string
---@param title string for messages, such as "mode 'glide'"
---@return lightuserdata
function native.scope(name, title) end

---@class native.Member
---@field name string
---@field is_param boolean
---@field is_private? boolean
---@field type? string "boolean", "integer", "number", "vec3", "choice", "string", "anchor", "character" or "actor"
---@field default? any
---@field length? integer of an array
---@field choices? string[]
---@field low? number
---@field high? number

---@param scope lightuserdata
---@param member native.Member
---@return true? ok, string? message
function native.declare(scope, member) end

---@class native.HistoryMember
---@field name string
---@field source? string
---@field is_own_source? boolean the source is state of the same scope
---@field seconds? number
---@field rate? number
---@field is_fixed? boolean
---@field is_private? boolean

---@param scope lightuserdata
---@param member native.HistoryMember
---@return true? ok, string? message
function native.declare_history(scope, member) end

---Declaring a button twice gives the same bit.
---@param name string
---@return integer? bit, string? message
function native.add_button(name) end

---@return string[] # the modes added so far, the native ones first
function native.mode_names() end

---@class native.ModeOptions
---@field from integer a bit for each mode that it may enter from; 0 for any
---@field button? integer a bit
---@field priority? number
---@field crouch? boolean
---@field turn? boolean
---@field near? string
---@field near_wall? boolean
---@field replaces? string

---@param scope lightuserdata
---@param callbacks table
---@param options native.ModeOptions
---@return true? ok, string? message
function native.add_mode(scope, callbacks, options) end

---@param scope lightuserdata
---@param callbacks table
---@param index integer in `mode_names()`
---@return true? ok, string? message
function native.hook_mode(scope, callbacks, index) end

---@param scope lightuserdata
---@param callbacks table
---@param gates table
---@return true? ok, string? message
function native.add_behavior(scope, callbacks, gates) end

---The set of fields of a new kind of prop.
---@param name string
---@param title string for messages, such as "prop 'door'"
---@return lightuserdata? scope, string? message
function native.prop_scope(name, title) end

---@param scope lightuserdata
---@param definition table
---@return true? ok, string? message
function native.add_prop(scope, definition) end

---@class native.Library
local Library = {}

---@return integer # bytes in use by its VM; 0 when it has no scripts
function Library:memory() end
