---@meta
-- What a simulation script can define. See docs/scripting.md.

---The `self` of a callback: the definition's `params`, which are read-only, and this character's `state`.
---@class Fields
---@field [string] any

---A character's state, under the name of each definition.
---@class States
---@field [string] Fields

---A prop's parameters, under the name of its kind.
---@class PropParams
---@field [string] Fields

---Its state, likewise.
---@class PropStates
---@field [string] Fields

---A native mode, or one that a script defines. `gait check` tells your editor the names of this and the next six types.
---@alias ModeName string

---@alias ButtonName string

---@alias ParamName string

---@alias MontageName string

---@alias AbilityName string

---@alias MachineName string

---@alias PropKind string

---What `integer`, `range`, `choice`, `array`, `anchor`, `character`, `actor` and `history` give.
---@class FieldDeclaration

---A default gives a field its type: a boolean, a finite double (for `3` as for `3.0`), a vector, or a declaration. A
---parameter can also be a string, of up to 127 bytes.
---@alias FieldDefault boolean|number|string|Vector|FieldDeclaration

---What every definition can have.
---@class BaseDefinition
---@field params? table<string, FieldDefault> tunable from outside, as `name.key`
---@field state? table<string, FieldDefault> kept for each character, and rolled back
---names in `state` that the server never sends to another player's client, which sees their defaults
---@field public private? string[]
---@field buttons? string[] declares the buttons that it reads; `jump`, `crouch`, `wall_run` and `climb` always exist
---@field version? 1 the version of the script format

---@class ListenerDefinition: BaseDefinition
---@field on_event? fun(self: Fields, c: Character, name: string, payload: table) hears every event, in any mode
---@field listens_for? string[] the names of the only events that `on_event` hears, spelled exactly
---On a press of `jump`, every behavior's is asked, and the active mode's. True allows the jump, false vetoes it and
---wins, and nil leaves it to the mode
---@field can_jump? fun(self: Fields, c: Character): boolean?

---A hook's `params` and `state` join those of its mode.
---@class HookDefinition: ListenerDefinition
---@field requires? string[] tags that the mode needs, to enter by itself and to go on
---tags that keep the mode from entering by itself, and make it give way to walking or falling, which tags never end
---@field blocked_by? string[]
---Asked when the other gates pass; it may not write. A mode's must return a true value to enter, and a hook's false
---vetoes
---@field can_enter? fun(self: Fields, c: Character): any
---`found` is what its `can_enter` returned, or nil if the gates were skipped
---@field enter? fun(self: Fields, c: Character, found: any)
---@field tick? fun(self: Fields, c: Character, dt: number): ModeName? a returned name changes the mode
---Runs for the mode that is active once the tick's moving is done, before triggers are tested. A returned name changes
---the mode
---@field after_move? fun(self: Fields, c: Character, dt: number): ModeName?
---@field exit? fun(self: Fields, c: Character, next_mode: ModeName) runs before the next mode's `enter`

---@class ModeDefinition: HookDefinition
---@field tick fun(self: Fields, c: Character, dt: number): ModeName? moves it; a returned name changes the mode
---@field from? ModeName[] the modes from which it enters by itself; any by default
---@field button? string must be held for it to enter by itself; naming a button declares it
---@field priority? number the highest wins among modes that could enter; 0 by default, as for the native modes
---A solid, volume or line with this tag must be within a meter of the capsule, by their bounds. It only narrows a
---`button` or a `can_enter`
---@field near? string
---@field near_wall? boolean likewise any surface that reaches as high as the capsule's center
---It is used wherever that native mode would be, with its jump rules, tag and hooks. It can have no gates
---@field replaces? "walking"|"falling"
---@field crouch? boolean true crouches and false stands; by default the button "crouch" decides
---@field turn? boolean false keeps the yaw from following the look or the input

---@class BehaviorDefinition: ListenerDefinition
---@field tick? fun(self: Fields, c: Character, dt: number) runs in every mode, before the mode
---@field after_move? fun(self: Fields, c: Character, dt: number) runs on the same ticks, after the mode's `after_move`
---@field button? string it then ticks only while this is held, and on its release
---@field during? string[] it then ticks only in these modes, or their stand-ins
---it then waits while its `state` is as declared, but for the ticks on which its `button`, or one of its `buttons`, is
---held or released. It goes on with the button up until the state is as declared again
---@field idles? boolean
---it then ticks only when the move axes or the buttons have changed; not for the look direction, nor at the spawn
---@field waits_for_input? boolean
---@field for_mounts? boolean on a mount, its `tick` and `after_move` see the driver's buttons, as a sprint should
---Asked on the server, only when the two ends differ in some bit. Nil leaves the usual test, and any false wins over
---true
---@field should_correct? fun(self: Fields, c: Character, error: PredictionError): boolean?

---Defines a way to move. One mode is active at a time.
---@param name string
---@return fun(definition: ModeDefinition)
function mode(name) end

---Defines logic that runs in every mode.
---@param name string
---@return fun(definition: BehaviorDefinition)
function behavior(name) end

---Adds callbacks to a mode or a montage defined elsewhere. They run after its own, in load order. Those on a montage
---hear only that montage.
---@param name string
---@return fun(definition: AnyHookDefinition)
function hook(name) end

---Loads another simulation script first, unless it is already loaded.
---@param name string the bare name of a shipped one, or a path relative to this file
function use(name) end

---Changes the defaults of parameters, native ones or any loaded script's. Ini files, a scenario's `params` and `--set`
---still win. Two scripts may give one parameter different values only if one `use`s the other, and then that one wins.
---@param params table<string, any> written as a scenario's `params`
function defaults(params) end

---Declares a field that holds a whole number.
---@param default? integer 0 by default
---@return FieldDeclaration
function integer(default) end

---Declares a parameter that is a number within limits. Setting it outside them is an error, and modifiers stop at them.
---@param default number
---@param low number
---@param high number
---@return FieldDeclaration
function range(default, low, high) end

---Declares a field that holds one of these strings, at first the first.
---@param choices string[]
---@return FieldDeclaration
function choice(choices) end

---Declares a list of fixed length, indexed from 1. It works with `#` and `ipairs`.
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

---Declares state that holds a `Character`, a `Prop` or nil. It is nil again once that actor is gone.
---@return FieldDeclaration
function actor() end

---@class HistoryOptions
---@field rate? number the most samples a second that it keeps; 30 by default. At the tick rate, every tick is exact
---@field fixed? boolean a position, center or eye stays in the world, and not on the mover that carried the character

---Declares state that holds a `History`, which records a value at the end of each tick. The source is state of this
---definition, or of an earlier one as in "glide.stamina", or one of the character's `position`, `center`, `eye`,
---`velocity`, `move_input`, `aim`, `forward`, `up`, `yaw`, `look_yaw`, `look_pitch`, `immersion`, `grounded`,
---`crouched`, `mode` and `mode_role`.
---@param source string
---@param seconds number how far it reaches back
---@param options? HistoryOptions
---@return FieldDeclaration
function history(source, seconds, options) end

---What a value has been. Only its own character and scenarios can use it.
---@class History
local History = {}

---The value so long before the end of the last tick, or the oldest that there is, or else the present one.
---@param seconds number from 0 to those declared
---@return any
function History:at(seconds) end

---The seconds that it reaches back so far.
---@return number
function History:duration() end

---Forgets all that it has recorded.
function History:clear() end
