---@meta
-- What scripts/loader builds tags, abilities, machines and trees with. Indexes count from 1.

---@class gait.native
local native = {}

---@param text string
---@return integer? hash, string? message why it is not a tag
function native.tag_hash(text) end

---Adds a query that must hold for a mode to enter and to go on.
---@param index integer in `mode_names()`
---@param query TagQuery
---@return true? ok, string? message
function native.gate_mode(index, query) end

---@param scope lightuserdata
---@param body table the checked definition
---@param numbers { montage: integer?, button: integer? } an index and a bit
---@return true? ok, string? message
function native.add_ability(scope, body, numbers) end

---@class native.MachineState
---@field body table the checked state
---@field to boolean[] for each state, whether it may follow
---@field after? integer
---@field montage? integer

---@param scope lightuserdata
---@param callbacks table
---@param machine { names: string[], states: native.MachineState[], initial: integer }
---@return true? ok, string? message
function native.add_machine(scope, callbacks, machine) end

---A task is also a scope. Its fields are declared next, and its callbacks given last.
---@param name string
---@param title string for messages
---@param is_stock? boolean it has the fields and callbacks of the stock task of that name
---@return lightuserdata
function native.new_task(name, title, is_stock) end

---@param task lightuserdata
---@param callbacks table
function native.script_task(task, callbacks) end

---@param task lightuserdata
---@param scope lightuserdata the tree's
---@param arguments { name: string, value: any, bound: string? }[] every name must exist
---@return lightuserdata? use, string? message
function native.use_task(task, scope, arguments) end

---@param scope lightuserdata
---@param tree { states: trees.State[], events: string[] } a state comes before its children
---@return true? ok, string? message
function native.add_tree(scope, tree) end

---@return string[] # the buttons declared so far, in the order of their bits
function native.button_names() end

---@class native.Library
local Library = {}

---Asks the library's own VM. A library without scripts answers "".
---@param question "warnings"|"dead_ends"|"graph" a function of scripts/loader/reports.lua
---@param argument? string
---@return string? answer, string? message
function Library:report(question, argument) end
