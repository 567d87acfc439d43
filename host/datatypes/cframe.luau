-- CFrame: a position and three axes.
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")
local vector3 = require("./vector3")

local getters, methods = {}, {}
local CFRAME = kinds.define("CFrame", getters, methods)

local function fromMatrix(position: Vector3, x: Vector3, y: Vector3, z: Vector3?): CFrame
	local fields = { Position = position, XVector = x, YVector = y, ZVector = z or x:Cross(y).Unit }
	return table.freeze(setmetatable(fields, CFRAME))
end

local function lookAt(at: Vector3, target: Vector3, up: Vector3?): CFrame
	local back = (at - target).Unit
	local right = (up or vector3.yAxis):Cross(back)
	right = if right.Magnitude < 1e-9 then vector3.xAxis else right.Unit
	return fromMatrix(at, right, back:Cross(right), back)
end

local function new(...: number | Vector3): CFrame
	local count, first, second = select("#", ...), ...
	if count == 2 then
		return lookAt(first, second)
	elseif count == 12 then
		local m = { ... }
		local x, y, z = vector3.new(m[4], m[7], m[10]), vector3.new(m[5], m[8], m[11]), vector3.new(m[6], m[9], m[12])
		return fromMatrix(vector3.new(...), x, y, z)
	elseif count > 3 then
		errors.notSimulated(`CFrame.new with {count} arguments`)
	end
	local position = if count == 1 then kinds.expect(first, "Vector3", "the position") else vector3.new(...)
	return fromMatrix(position, vector3.xAxis, vector3.yAxis, vector3.zAxis)
end

local function angles(x: number, y: number, z: number): CFrame
	local cos, sin = math.cos, math.sin
	return new(0, 0, 0, 1, 0, 0, 0, cos(x), -sin(x), 0, sin(x), cos(x))
		* new(0, 0, 0, cos(y), 0, sin(y), 0, 1, 0, -sin(y), 0, cos(y))
		* new(0, 0, 0, cos(z), -sin(z), 0, sin(z), cos(z), 0, 0, 0, 1)
end

function methods.VectorToWorldSpace(frame: CFrame, v: Vector3): Vector3
	local x, y, z = frame.XVector, frame.YVector, frame.ZVector
	return vector3.new(
		x.X * v.X + y.X * v.Y + z.X * v.Z,
		x.Y * v.X + y.Y * v.Y + z.Y * v.Z,
		x.Z * v.X + y.Z * v.Y + z.Z * v.Z
	)
end

function methods.VectorToObjectSpace(frame: CFrame, v: Vector3): Vector3
	return vector3.new(frame.XVector:Dot(v), frame.YVector:Dot(v), frame.ZVector:Dot(v))
end

function methods.PointToWorldSpace(frame: CFrame, point: Vector3): Vector3
	return frame.Position + frame:VectorToWorldSpace(point)
end

function methods.PointToObjectSpace(frame: CFrame, point: Vector3): Vector3
	return frame:VectorToObjectSpace(point - frame.Position)
end

local function transform(frame: CFrame, other: CFrame, space: string): CFrame
	local turn = methods[`VectorTo{space}Space`]
	local position = methods[`PointTo{space}Space`](frame, other.Position)
	return fromMatrix(position, turn(frame, other.XVector), turn(frame, other.YVector), turn(frame, other.ZVector))
end

function methods.ToWorldSpace(frame: CFrame, other: CFrame): CFrame
	return transform(frame, other, "World")
end

function methods.ToObjectSpace(frame: CFrame, other: CFrame): CFrame
	return transform(frame, other, "Object")
end

function methods.Inverse(frame: CFrame): CFrame
	return frame:ToObjectSpace(new())
end

function CFRAME.__mul(frame: CFrame, other: CFrame | Vector3): CFrame | Vector3
	kinds.expect(frame, "CFrame", "the left operand")
	return if kinds.typeof(other) == "CFrame" then frame:ToWorldSpace(other) else frame:PointToWorldSpace(other)
end

function CFRAME.__add(frame: CFrame, offset: Vector3): CFrame
	return fromMatrix(frame.Position + offset, frame.XVector, frame.YVector, frame.ZVector)
end

function CFRAME.__sub(frame: CFrame, offset: Vector3): CFrame
	return frame + -offset
end

function CFRAME.__eq(a: CFrame, b: CFrame): boolean
	return a.Position == b.Position and a.XVector == b.XVector and a.YVector == b.YVector and a.ZVector == b.ZVector
end

function CFRAME.__tostring(frame: CFrame): string
	local numbers = { tostring(frame.Position) }
	for _, axis in { "X", "Y", "Z" } do
		table.insert(numbers, tostring(vector3.new(frame.XVector[axis], frame.YVector[axis], frame.ZVector[axis])))
	end
	return table.concat(numbers, ", ")
end

for _, axis in { "X", "Y", "Z" } do
	getters[axis] = function(frame: CFrame): number
		return frame.Position[axis]
	end
end

function getters.Rotation(frame: CFrame): CFrame
	return frame - frame.Position
end

function getters.LookVector(frame: CFrame): Vector3
	return -frame.ZVector
end

function getters.RightVector(frame: CFrame): Vector3
	return frame.XVector
end

function getters.UpVector(frame: CFrame): Vector3
	return frame.YVector
end

return errors.strict(
	"CFrame",
	{ new = new, lookAt = lookAt, Angles = angles, fromMatrix = fromMatrix, identity = new() }
)
