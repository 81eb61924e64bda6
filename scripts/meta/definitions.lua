---@meta
-- What a simulation script can define. See docs/scripting.md.

---A definition's `params`, which are read-only, and this character's `state`, which is writable.
---@class Fields
---@field [string] any

---What `integer`, `choice`, `array`, `anchor` and `character` give.
---@class FieldDeclaration

---A default gives a field its type.
---@alias FieldDefault boolean|number|Vector|FieldDeclaration

---@class BaseDefinition
---@field params? table<string, FieldDefault> tunable from outside, as `name.key`
---@field state? table<string, FieldDefault> kept for each character, and rolled back
---@field buttons? string[] buttons that it reads
---@field version? 1 the version of the script format

---@class ListenerDefinition: BaseDefinition
---@field on_event? fun(self: Fields, c: Character, name: string, payload: table) hears every event, in any mode
---@field listens_for? string[] the names of the only events that `on_event` hears
---@field can_jump? fun(self: Fields, c: Character): boolean? true allows a jump, false vetoes it, nil has no opinion

---@class HookDefinition: ListenerDefinition
---@field requires? string[] tags that the mode needs, to enter by itself and to go on
---@field blocked_by? string[] tags that keep the mode from entering by itself, and end it
---@field can_enter? fun(self: Fields, c: Character): any may not write; a mode's must return a true value to enter
---@field enter? fun(self: Fields, c: Character, found: any) `found` is what its `can_enter` returned, if that ran
---@field tick? fun(self: Fields, c: Character, dt: number): string? a returned name changes the mode
---@field exit? fun(self: Fields, c: Character, next_mode: string) runs before the next mode's `enter`

---@class ModeDefinition: HookDefinition
---@field tick fun(self: Fields, c: Character, dt: number): string? moves it; a returned name changes the mode
---@field from? string[] the modes from which it enters by itself; any by default
---@field button? string must be held for it to enter by itself; naming a button declares it
---@field priority? number the highest wins among modes that could enter; 0 by default
---@field near? string a solid with this tag must be within a meter for it to enter by itself
---@field near_wall? boolean likewise any surface that reaches as high as the capsule's center
---@field crouch? boolean true crouches and false stands; by default the button "crouch" decides
---@field turn? boolean false keeps the yaw from following the look or the input

---@class BehaviorDefinition: ListenerDefinition
---@field tick? fun(self: Fields, c: Character, dt: number) runs in every mode, before the mode
---@field button? string it then ticks only while this is held, and on its release
---@field waits_for_input? boolean it then ticks only when the move axes or the buttons have changed
---@field should_correct? fun(self: Fields, c: Character, error: PredictionError): boolean? nil leaves the usual test

---Defines a way to move. One mode is active at a time.
---@param name string
---@return fun(definition: ModeDefinition)
function mode(name) end

---Defines logic that runs in every mode.
---@param name string
---@return fun(definition: BehaviorDefinition)
function behavior(name) end

---Adds callbacks to a mode or a montage defined elsewhere. They run after its own, in load order.
---@param name string
---@return fun(definition: AnyHookDefinition)
function hook(name) end

---Loads another simulation script first, unless it is already loaded.
---@param name string the bare name of a shipped one, or a path relative to this file
function use(name) end

---Declares a field that holds a whole number.
---@param default? integer 0 by default
---@return FieldDeclaration
function integer(default) end

---Declares a field that holds one of these strings, at first the first.
---@param choices string[]
---@return FieldDeclaration
function choice(choices) end

---Declares a list of fixed length, indexed from 1.
---@param length integer from 1 to 4,096
---@param default FieldDefault of every item
---@return FieldDeclaration
function array(length, default) end

---Declares state that holds an `Anchor` or nil. Assign it an anchor, a hit or a fixed point.
---@return FieldDeclaration
function anchor() end

---Declares state that holds a `Character` or nil.
---@return FieldDeclaration
function character() end
