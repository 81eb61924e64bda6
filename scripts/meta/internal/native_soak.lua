---@meta
-- The independent checker, in the tools' VM.

---@class gait.native
local native = {}

---The checker's own index of a level.
---@param level native.Level finished
---@return native.Survey? survey, string? message
function native.survey(level) end

---@class native.Survey
local Survey = {}

---A place on a floor where the capsule has room, drawn with the generator of `math.random`.
---@param radius number
---@param half_height number
---@return vec3? # nil when none is found
function Survey:pick_spot(radius, half_height) end

---@param world native.World of the same level
---@return native.Audit
function Survey:audit(world) end

---@class native.Audit
local Audit = {}

---`World:step`, but it checks every character after every tick, and stops at the first fault.
---@param ticks integer
---@return true? ok
---@return string? message
---@return "nan"|"penetration"|"burial"|"passage"|"hanging"|"stuck"|nil kind nil for a script's error
---@return integer? character its id
function Audit:step(ticks) end

---@class native.AuditTotals
---@field deepest number cm of penetration
---@field crushed_ticks integer
---@field ticks_in_mode table<string, integer>

---@return native.AuditTotals
function Audit:totals() end
