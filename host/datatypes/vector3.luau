-- Vector3: a table round one of the VM's own vectors, which cannot be given members. Both have single precision.
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")

local getters, methods = {}, {}
local VECTOR = kinds.define("Vector3", getters, methods)
-- Equal vectors are the same table, so that they are the same key, as in Roblox.
local interned = setmetatable({}, { __mode = "v" }) :: { [vector]: Vector3 }

local function wrap(given: vector): Vector3
	-- The sum turns -0 into 0, which is the same key.
	local native = given + vector.zero
	local known = interned[native]
	if known then
		return known
	end
	local made = table.freeze(setmetatable({ X = native.x, Y = native.y, Z = native.z, native = native }, VECTOR))
	-- NaN cannot be a key.
	if native == native then
		interned[native] = made
	end
	return made
end

local function new(x: number?, y: number?, z: number?): Vector3
	return wrap(vector.create(x or 0, y or 0, z or 0))
end

local function unwrap(value: unknown, what: string?): vector
	if type(value) ~= "table" or getmetatable(value) ~= VECTOR then
		kinds.expect(value, "Vector3", what or "the operand")
	end
	return value.native
end

local function toFactor(value: number | Vector3): number | vector
	return if type(value) == "number" then value else unwrap(value)
end

function VECTOR.__add(a: Vector3, b: Vector3): Vector3
	return wrap(unwrap(a) + unwrap(b))
end

function VECTOR.__sub(a: Vector3, b: Vector3): Vector3
	return wrap(unwrap(a) - unwrap(b))
end

function VECTOR.__mul(a: number | Vector3, b: number | Vector3): Vector3
	return wrap(toFactor(a) * toFactor(b))
end

function VECTOR.__div(a: number | Vector3, b: number | Vector3): Vector3
	return wrap(toFactor(a) / toFactor(b))
end

function VECTOR.__idiv(a: number | Vector3, b: number | Vector3): Vector3
	return wrap(toFactor(a) // toFactor(b))
end

function VECTOR.__unm(a: Vector3): Vector3
	return wrap(-a.native)
end

function VECTOR.__eq(a: Vector3, b: Vector3): boolean
	return a.native == b.native
end

function VECTOR.__tostring(a: Vector3): string
	return string.format("%.7g, %.7g, %.7g", a.X, a.Y, a.Z)
end

function getters.Magnitude(a: Vector3): number
	return vector.magnitude(a.native)
end

function getters.Unit(a: Vector3): Vector3
	return wrap(a.native / vector.magnitude(a.native))
end

function methods.Dot(a: Vector3, b: Vector3): number
	return vector.dot(a.native, unwrap(b))
end

function methods.Lerp(a: Vector3, b: Vector3, alpha: number): Vector3
	return wrap(a.native * (1 - alpha) + unwrap(b) * alpha)
end

function methods.Angle(a: Vector3, b: Vector3, axis: Vector3?): number
	return vector.angle(a.native, unwrap(b), axis and unwrap(axis) or vector.zero)
end

function methods.FuzzyEq(a: Vector3, b: Vector3, epsilon: number?): boolean
	return vector.magnitude(a.native - unwrap(b)) <= (epsilon or 1e-5) * (1 + getters.Magnitude(a))
end

for name, operation in { Abs = vector.abs, Ceil = vector.ceil, Floor = vector.floor, Sign = vector.sign } do
	methods[name] = function(a: Vector3): Vector3
		return wrap(operation(a.native))
	end
end

for name, operation in { Cross = vector.cross, Max = vector.max, Min = vector.min } do
	methods[name] = function(a: Vector3, b: Vector3): Vector3
		return wrap(operation(a.native, unwrap(b)))
	end
end

local function fromAxis(axis: EnumItem): Vector3
	return new(
		if axis.Value % 3 == 0 then 1 else 0,
		if axis.Value % 3 == 1 then 1 else 0,
		if axis.Value % 3 == 2 then 1 else 0
	)
end

return {
	new = new,
	wrap = wrap,
	unwrap = unwrap,
	library = errors.strict("Vector3", {
		new = new,
		FromAxis = fromAxis,
		FromNormalId = function(normal: EnumItem): Vector3
			return fromAxis(normal) * if normal.Value < 3 then 1 else -1
		end,
		zero = new(),
		one = new(1, 1, 1),
		xAxis = new(1, 0, 0),
		yAxis = new(0, 1, 0),
		zAxis = new(0, 0, 1),
	}),
}
