-- The datatypes of the screen, Vector2, UDim, UDim2 and Rect, and the vectors of whole numbers.
local kinds = require("../engine/kinds")
local record = require("./record")

local OPERATORS = {
	__add = function(a, b)
		return a + b
	end,
	__sub = function(a, b)
		return a - b
	end,
	__mul = function(a, b)
		return a * b
	end,
	__div = function(a, b)
		return a / b
	end,
	__idiv = function(a, b)
		return a // b
	end,
	__unm = function(a)
		return -a
	end,
}

-- A record whose arithmetic is that of each field. `combine` applies any function to the fields of two.
local function withArithmetic(name: string, fields: { string }, defaults: { unknown }, round: ((number) -> number)?)
	local datatype = record(name, fields, defaults)
	local function fieldOf(value: unknown, field: string): unknown
		return if type(value) == "number" then value else kinds.expect(value, name, "the operand")[field]
	end
	function datatype.combine(operation: (...never) -> unknown, a: unknown, b: unknown, alpha: number?)
		local results = {}
		for index, field in fields do
			local result = operation(fieldOf(a, field), b and fieldOf(b, field), alpha)
			results[index] = if round then round(result) else result
		end
		return datatype.make(table.unpack(results))
	end
	for event, operation in OPERATORS do
		datatype.metatable[event] = function(a: unknown, b: unknown)
			return datatype.combine(operation, a, b)
		end
	end
	function datatype.methods.Lerp(a: unknown, b: unknown, alpha: number)
		return datatype.combine(function(from, to)
			return from + (to - from) * alpha
		end, a, b)
	end
	return datatype
end

local vector2 = withArithmetic("Vector2", { "X", "Y" }, { 0, 0 })
for name, value in { zero = { 0, 0 }, one = { 1, 1 }, xAxis = { 1, 0 }, yAxis = { 0, 1 } } do
	vector2.library[name] = vector2.make(value[1], value[2])
end
for name, operation in
	{ Abs = math.abs, Ceil = math.ceil, Floor = math.floor, Sign = math.sign, Max = math.max, Min = math.min }
do
	vector2.methods[name] = function(a: Vector2, b: Vector2?, ...: Vector2): Vector2
		local result = vector2.combine(function(x, y)
			return operation(x, y or x)
		end, a, b)
		return if ... then result[name](result, ...) else result
	end
end

function vector2.getters.Magnitude(a: Vector2): number
	return math.sqrt(a:Dot(a))
end

function vector2.getters.Unit(a: Vector2): Vector2
	return a / a.Magnitude
end

function vector2.methods.Dot(a: Vector2, b: Vector2): number
	return a.X * b.X + a.Y * b.Y
end

function vector2.methods.Cross(a: Vector2, b: Vector2): number
	return a.X * b.Y - a.Y * b.X
end

function vector2.methods.Angle(a: Vector2, b: Vector2, isSigned: boolean?): number
	local angle = math.atan2(a:Cross(b), a:Dot(b))
	return if isSigned then angle else math.abs(angle)
end

function vector2.methods.FuzzyEq(a: Vector2, b: Vector2, epsilon: number?): boolean
	return (a - b).Magnitude <= (epsilon or 1e-5) * (1 + a.Magnitude)
end

local udim = withArithmetic("UDim", { "Scale", "Offset" }, { 0, 0 })
local udim2 = withArithmetic("UDim2", { "X", "Y" }, { udim.make(), udim.make() })

function udim2.library.new(a: (number | UDim)?, b: (number | UDim)?, c: number?, d: number?): UDim2
	return if kinds.typeof(a) == "UDim" then udim2.make(a, b) else udim2.make(udim.make(a, b), udim.make(c, d))
end

function udim2.library.fromScale(x: number?, y: number?): UDim2
	return udim2.library.new(x, 0, y, 0)
end

function udim2.library.fromOffset(x: number?, y: number?): UDim2
	return udim2.library.new(0, x, 0, y)
end

function udim2.metatable.__tostring(value: UDim2): string
	return `\{{value.X}}, \{{value.Y}}`
end

local rect = withArithmetic("Rect", { "Min", "Max" }, { vector2.make(), vector2.make() })

function rect.library.new(a: (number | Vector2)?, b: (number | Vector2)?, c: number?, d: number?): Rect
	return if type(a) == "number" then rect.make(vector2.make(a, b), vector2.make(c, d)) else rect.make(a, b)
end

for name, axis in { Width = "X", Height = "Y" } do
	udim2.getters[name] = function(value: UDim2): UDim
		return value[axis]
	end
	rect.getters[name] = function(value: Rect): number
		return value.Max[axis] - value.Min[axis]
	end
end

return {
	Vector2 = vector2.library,
	UDim = udim.library,
	UDim2 = udim2.library,
	Rect = rect.library,
	Vector2int16 = withArithmetic("Vector2int16", { "X", "Y" }, { 0, 0 }, math.modf).library,
	Vector3int16 = withArithmetic("Vector3int16", { "X", "Y", "Z" }, { 0, 0, 0 }, math.modf).library,
}
