-- The Workspace: raycasts, and the height below which things are removed.
local enum = require("../datatypes/enum")
local errors = require("../engine/errors")
local game = require("../engine/game")
local instance = require("../engine/instance")
local kinds = require("../engine/kinds")
local parts = require("./parts")
local solids = require("./solids")
local threads = require("../engine/threads")
local vector3 = require("../datatypes/vector3")

type Record = instance.Record

local workspace = {}
local AXES = { X = vector3.xAxis, Y = vector3.yAxis, Z = vector3.zAxis }

local function nothing(): nil
	return nil
end
local PARAMS = kinds.define("RaycastParams", { ExcludeInstances = nothing, IncludeInstances = nothing })
function PARAMS.__newindex(params: RaycastParams, key: string, value: unknown)
	if key ~= "ExcludeInstances" and key ~= "IncludeInstances" then
		errors.notSimulated(`RaycastParams.{key}`)
	end
	rawset(params, key, value)
end
local RESULT = kinds.define("RaycastResult")

workspace.RaycastParams = errors.strict("RaycastParams", {
	new = function(): RaycastParams
		local exclude = enum.RaycastFilterType.Exclude
		local fields =
			{ FilterDescendantsInstances = {}, FilterType = exclude, RespectCanCollide = false, IgnoreWater = false }
		return setmetatable(fields, PARAMS)
	end,
})

local function isListed(part: Record, list: { Instance }): boolean
	for _, object in list do
		if instance.isWithin(part, instance.recordOf(object)) then
			return true
		end
	end
	return false
end

local function passesFilter(part: Record, params: RaycastParams): boolean
	-- CanQuery counts only for a part that does not collide.
	local isSolid = instance.get(part, "CanCollide")
		or (not params.RespectCanCollide and instance.get(part, "CanQuery"))
	return isSolid
		and isListed(part, params.FilterDescendantsInstances) == (params.FilterType == enum.RaycastFilterType.Include)
		and not isListed(part, params.ExcludeInstances or {})
		and (params.IncludeInstances == nil or isListed(part, params.IncludeInstances))
end

-- Whether the ray passes too far from the part's centre to touch it. Most parts end here.
local function isFarFrom(part: Record, origin: Vector3, direction: Vector3): boolean
	local centre, size = parts.frameOf(part).Position, instance.get(part, "Size")
	local x, y, z = centre.X - origin.X, centre.Y - origin.Y, centre.Z - origin.Z
	local dx, dy, dz = direction.X, direction.Y, direction.Z
	local nearest = math.clamp((x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz), 0, 1)
	return (x - dx * nearest) ^ 2 + (y - dy * nearest) ^ 2 + (z - dz * nearest) ^ 2
		> (size.X ^ 2 + size.Y ^ 2 + size.Z ^ 2) / 4
end

-- The fraction of the ray at which it enters the part, and the normal there. A ray from inside does not hit.
local function enter(part: Record, origin: Vector3, direction: Vector3): (number?, Vector3?)
	local frame, size = parts.frameOf(part), instance.get(part, "Size")
	local start, delta = frame:PointToObjectSpace(origin), frame:VectorToObjectSpace(direction)
	local enters, leaves, normal = -math.huge, 1, nil
	for axis, unit in AXES do
		local before = enters
		enters, leaves = solids.clip(start[axis], delta[axis], size[axis] / 2, enters, leaves)
		normal = if enters > before then unit * -math.sign(delta[axis]) else normal
	end
	if enters < 0 or enters > leaves then
		return nil, nil
	end
	return enters, frame:VectorToWorldSpace(normal)
end

local function raycast(_, origin: Vector3, direction: Vector3, params: RaycastParams?): RaycastResult?
	kinds.expect(origin, "Vector3", "the origin")
	kinds.expect(direction, "Vector3", "the direction")
	params = params or workspace.RaycastParams.new()
	local nearest, result = math.huge, nil
	for _, part in parts.inWorkspace do
		if not isFarFrom(part, origin, direction) and passesFilter(part, params) then
			local fraction, normal = enter(part, origin, direction)
			if fraction and fraction < nearest then
				local position, distance = origin + direction * fraction, direction.Magnitude * fraction
				nearest, result =
					fraction, { Instance = part.object, Position = position, Normal = normal, Distance = distance }
			end
		end
	end
	return result and setmetatable(result, RESULT)
end

instance.define("Workspace", {
	extends = "Model",
	properties = { Gravity = 196.2, FallenPartsDestroyHeight = -500 },
	methods = {
		Raycast = raycast,
		GetServerTimeNow = function(): number
			return threads.now
		end,
	},
})
workspace.record = game.service("Workspace")

-- A part that has fallen is parented to nil, and so is each Model that it was the last part of.
function workspace.removeFallen()
	local lowest = instance.get(workspace.record, "FallenPartsDestroyHeight")
	for index = #parts.inWorkspace, 1, -1 do
		local fallen = parts.inWorkspace[index]
		if fallen and not fallen.values.Anchored and parts.frameOf(fallen).Position.Y < lowest then
			repeat
				local parent = fallen.parent
				instance.setParent(fallen, nil)
				fallen = parent
			until fallen.class.name ~= "Model" or fallen.object:FindFirstChildWhichIsA("BasePart", true)
		end
	end
end

return workspace
