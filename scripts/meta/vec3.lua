---@meta
-- Vectors. X is forward, Y right and Z up.

---An immutable vector of three doubles. `==` compares the components exactly.
---@class vec3
---@field x number forward
---@field y number right
---@field z number up
---@operator add(Vector): vec3
---@operator sub(Vector): vec3
---@operator mul(number): vec3
---@operator div(number): vec3
---@operator unm: vec3
local Vec3 = {}

---A list of three numbers is accepted wherever a vector is, except by `==`.
---@alias Vector vec3|number[]

---Makes a vector: from three numbers, from a list of three, or zero from nothing.
---@param x number
---@param y number
---@param z number
---@return vec3
---@overload fun(vector?: Vector): vec3
function vec3(x, y, z) end

---The Euclidean length.
---@return number
function Vec3:length() end

---The same direction with length 1. Zero stays zero.
---@return vec3
function Vec3:normalized() end

---The dot product.
---@param other Vector
---@return number
function Vec3:dot(other) end

---The cross product: X cross Y is Z.
---@param other Vector
---@return vec3
function Vec3:cross(other) end

---A copy with another z. `v:with_z(0)` is the horizontal part.
---@param z number
---@return vec3
function Vec3:with_z(z) end

---The same direction, shortened if it is longer than this.
---@param longest number
---@return vec3
function Vec3:clamp_length(longest) end
