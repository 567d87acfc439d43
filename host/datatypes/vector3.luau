-- Vector3. It is a table, since the VM's own vectors cannot be given members.
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")

local getters, methods = {}, {}
local VECTOR = kinds.define("Vector3", getters, methods)

local function new(x: number?, y: number?, z: number?): Vector3
	return table.freeze(setmetatable({ X = x or 0, Y = y or 0, Z = z or 0 }, VECTOR))
end

local function expect(value: unknown): Vector3
	return kinds.expect(value, "Vector3", "the operand")
end

local function widen(value: number | Vector3): Vector3
	return if type(value) == "number" then new(value, value, value) else expect(value)
end

function VECTOR.__add(a: Vector3, b: Vector3): Vector3
	return new(expect(a).X + expect(b).X, a.Y + b.Y, a.Z + b.Z)
end

function VECTOR.__sub(a: Vector3, b: Vector3): Vector3
	return new(expect(a).X - expect(b).X, a.Y - b.Y, a.Z - b.Z)
end

function VECTOR.__mul(left: number | Vector3, right: number | Vector3): Vector3
	local a, b = widen(left), widen(right)
	return new(a.X * b.X, a.Y * b.Y, a.Z * b.Z)
end

function VECTOR.__div(left: number | Vector3, right: number | Vector3): Vector3
	local a, b = widen(left), widen(right)
	return new(a.X / b.X, a.Y / b.Y, a.Z / b.Z)
end

function VECTOR.__unm(a: Vector3): Vector3
	return new(-a.X, -a.Y, -a.Z)
end

function VECTOR.__eq(a: Vector3, b: Vector3): boolean
	return a.X == b.X and a.Y == b.Y and a.Z == b.Z
end

function VECTOR.__tostring(a: Vector3): string
	return string.format("%.7g, %.7g, %.7g", a.X, a.Y, a.Z)
end

function getters.Magnitude(a: Vector3): number
	return math.sqrt(a.X * a.X + a.Y * a.Y + a.Z * a.Z)
end

function getters.Unit(a: Vector3): Vector3
	return a / getters.Magnitude(a)
end

function methods.Dot(a: Vector3, b: Vector3): number
	return a.X * expect(b).X + a.Y * b.Y + a.Z * b.Z
end

function methods.Cross(a: Vector3, b: Vector3): Vector3
	return new(a.Y * expect(b).Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X)
end

function methods.Lerp(a: Vector3, b: Vector3, alpha: number): Vector3
	return a + (b - a) * alpha
end

function methods.Angle(a: Vector3, b: Vector3, axis: Vector3?): number
	local normal = a:Cross(b)
	local angle = math.atan2(normal.Magnitude, a:Dot(b))
	return if axis and normal:Dot(axis) < 0 then -angle else angle
end

return errors.strict("Vector3", {
	new = new,
	zero = new(),
	one = new(1, 1, 1),
	xAxis = new(1, 0, 0),
	yAxis = new(0, 1, 0),
	zAxis = new(0, 0, 1),
})
