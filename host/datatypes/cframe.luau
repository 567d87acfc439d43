-- CFrame, as scripts see it.
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")
local transform = require("./transform")
local vector3 = require("./vector3")

local wrap, unwrap = vector3.wrap, vector3.unwrap
local CFRAME, getters, methods = transform.METATABLE, transform.getters, transform.methods
local library = { identity = transform.IDENTITY }

local function expect(value: unknown): CFrame
	return kinds.expect(value, "CFrame", "the operand")
end

function library.lookAlong(at: Vector3, direction: Vector3, up: Vector3?): CFrame
	return transform.lookAlong(unwrap(at), unwrap(direction), if up then unwrap(up) else transform.IDENTITY.up)
end

function library.lookAt(at: Vector3, target: Vector3, up: Vector3?): CFrame
	return library.lookAlong(at, target - at, up)
end

function library.fromMatrix(position: Vector3, x: Vector3, y: Vector3, z: Vector3?): CFrame
	return transform.new(unwrap(position), unwrap(x), unwrap(y), unwrap(z or x:Cross(y).Unit))
end

function library.new(...: number | Vector3): CFrame
	local count, m = select("#", ...), { ... }
	if count == 0 or count == 3 then
		return transform.at(vector.create(m[1] or 0, m[2] or 0, m[3] or 0))
	elseif count == 1 then
		return transform.at(unwrap(m[1], "the position"))
	elseif count == 2 then
		return library.lookAt(m[1], m[2])
	elseif count == 7 then
		local axis = vector.create(m[4], m[5], m[6])
		local angle = 2 * math.atan2(vector.magnitude(axis), m[7])
		local rotation = if axis == vector.zero then transform.IDENTITY else transform.fromAxisAngle(axis, angle)
		return transform.movedTo(rotation, vector.create(...))
	elseif count ~= 12 then
		errors.raise(`Invalid number of arguments: {count}`)
	end
	local create = vector.create
	return transform.new(create(...), create(m[4], m[7], m[10]), create(m[5], m[8], m[11]), create(m[6], m[9], m[12]))
end

function library.fromAxisAngle(axis: Vector3, angle: number): CFrame
	return transform.fromAxisAngle(unwrap(axis), angle)
end

function library.fromRotationBetweenVectors(from: Vector3, to: Vector3): CFrame
	local axis = vector.cross(unwrap(from), unwrap(to))
	if vector.magnitude(axis) < 1e-9 then
		axis = transform.lookAlong(vector.zero, unwrap(from), transform.IDENTITY.up).up
	end
	return transform.fromAxisAngle(axis, from:Angle(to))
end

function library.fromEulerAngles(x: number, y: number, z: number, order: EnumItem?): CFrame
	return transform.fromEulerAngles(x, y, z, if order then order.Name else "XYZ")
end

function methods.ToEulerAngles(frame: CFrame, order: EnumItem?): (number, number, number)
	return transform.toEulerAngles(frame, if order then order.Name else "XYZ")
end

for _, order in { "XYZ", "YXZ" } do
	library[`fromEulerAngles{order}`] = function(x: number, y: number, z: number): CFrame
		return transform.fromEulerAngles(x, y, z, order)
	end
	methods[`ToEulerAngles{order}`] = function(frame: CFrame): (number, number, number)
		return transform.toEulerAngles(frame, order)
	end
end
library.Angles, library.fromOrientation = library.fromEulerAnglesXYZ, library.fromEulerAnglesYXZ
methods.ToOrientation, methods.Inverse = methods.ToEulerAnglesYXZ, transform.inverse
methods.Orthonormalize = transform.orthonormalize

-- Each of these converts all of its arguments.
for name, convert in
	{
		ToWorldSpace = function(frame: CFrame, other: CFrame)
			return transform.compose(frame, expect(other))
		end,
		ToObjectSpace = function(frame: CFrame, other: CFrame)
			return transform.relative(frame, expect(other))
		end,
		PointToWorldSpace = function(frame: CFrame, point: Vector3)
			return wrap(frame.origin + transform.rotate(frame, unwrap(point)))
		end,
		PointToObjectSpace = function(frame: CFrame, point: Vector3)
			return wrap(transform.unrotate(frame, unwrap(point) - frame.origin))
		end,
		VectorToWorldSpace = function(frame: CFrame, v: Vector3)
			return wrap(transform.rotate(frame, unwrap(v)))
		end,
		VectorToObjectSpace = function(frame: CFrame, v: Vector3)
			return wrap(transform.unrotate(frame, unwrap(v)))
		end,
	}
do
	methods[name] = function(frame: CFrame, first: never, ...: never): ...unknown
		if select("#", ...) == 0 then
			return convert(frame, first)
		end
		return convert(frame, first), methods[name](frame, ...)
	end
end

function methods.ToAxisAngle(frame: CFrame): (Vector3, number)
	local axis, angle = transform.toAxisAngle(frame)
	return wrap(axis), angle
end

function methods.AngleBetween(frame: CFrame, other: CFrame): number
	return (select(2, transform.toAxisAngle(frame:ToObjectSpace(other))))
end

function methods.Lerp(frame: CFrame, goal: CFrame, alpha: number): CFrame
	local axis, angle = transform.toAxisAngle(frame:ToObjectSpace(goal))
	local turned = transform.compose(frame, transform.fromAxisAngle(axis, angle * alpha))
	return if alpha == 1 then goal else transform.movedTo(turned, frame.origin + (goal.origin - frame.origin) * alpha)
end

function methods.FuzzyEq(frame: CFrame, other: CFrame, epsilon: number?): boolean
	return frame.Position:FuzzyEq(other.Position, epsilon) and frame:AngleBetween(other) <= (epsilon or 1e-5)
end

function methods.GetComponents(frame: CFrame): ...number
	local p, x, y, z = frame.origin, frame.right, frame.up, frame.back
	return p.x, p.y, p.z, x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z
end
methods.components = methods.GetComponents

function CFRAME.__mul(frame: CFrame, other: CFrame | Vector3): CFrame | Vector3
	kinds.expect(frame, "CFrame", "the left operand")
	return if kinds.typeof(other) == "CFrame" then transform.compose(frame, other) else frame:PointToWorldSpace(other)
end

function CFRAME.__add(frame: CFrame, offset: Vector3): CFrame
	return transform.movedTo(frame, frame.origin + unwrap(offset))
end

function CFRAME.__sub(frame: CFrame, offset: Vector3): CFrame
	return transform.movedTo(frame, frame.origin - unwrap(offset))
end

function CFRAME.__eq(a: CFrame, b: CFrame): boolean
	return a.origin == b.origin and a.right == b.right and a.up == b.up and a.back == b.back
end

function CFRAME.__tostring(frame: CFrame): string
	return string.format(string.rep("%.7g, ", 11) .. "%.7g", frame:GetComponents())
end

for name, field in
	{
		Position = "origin",
		p = "origin",
		XVector = "right",
		RightVector = "right",
		YVector = "up",
		UpVector = "up",
		ZVector = "back",
	}
do
	getters[name] = function(frame: CFrame): Vector3
		return wrap(frame[field])
	end
end

for _, axis in { "X", "Y", "Z" } do
	getters[axis] = function(frame: CFrame): number
		return frame.origin[axis]
	end
end

function getters.Rotation(frame: CFrame): CFrame
	return transform.movedTo(frame, vector.zero)
end

function getters.LookVector(frame: CFrame): Vector3
	return wrap(-frame.back)
end

return errors.strict("CFrame", library)
