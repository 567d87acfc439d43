-- The floors and walls: each anchored part that collides, as an upright box.
local instance = require("../engine/instance")
local parts = require("./parts")

export type Solid = {
	x: number,
	z: number,
	-- Its own X axis, seen from above.
	cos: number,
	sin: number,
	halfX: number,
	halfZ: number,
	bottom: number,
	top: number,
}

-- What a Humanoid walks up without jumping.
local solids = { STEP_HEIGHT = 2 }
local list: { Solid } = {}
local version = -1

local function toSolid(part: instance.Record): Solid
	local frame, half = parts.frameOf(part), instance.get(part, "Size") / 2
	local function reach(axis: string): number
		return math.abs(frame.XVector[axis] * half.X)
			+ math.abs(frame.YVector[axis] * half.Y)
			+ math.abs(frame.ZVector[axis] * half.Z)
	end
	-- One that is tilted becomes the box around it.
	local isUpright = math.abs(frame.YVector.Y) > 0.9999
	return {
		x = frame.X,
		z = frame.Z,
		cos = if isUpright then frame.XVector.X else 1,
		sin = if isUpright then frame.XVector.Z else 0,
		halfX = if isUpright then half.X else reach("X"),
		halfZ = if isUpright then half.Z else reach("Z"),
		bottom = frame.Y - reach("Y"),
		top = frame.Y + reach("Y"),
	}
end

-- It is a new list whenever the scenery has changed.
function solids.all(): { Solid }
	if version ~= parts.sceneryVersion then
		version, list = parts.sceneryVersion, {}
		for _, part in parts.inWorkspace do
			local isRig = part.parent.object:FindFirstChildOfClass("Humanoid") ~= nil
			if part.values.Anchored and instance.get(part, "CanCollide") and not isRig then
				table.insert(list, toSolid(part))
			end
		end
	end
	return list
end

function solids.toLocal(solid: Solid, x: number, z: number): (number, number)
	local dx, dz = x - solid.x, z - solid.z
	return dx * solid.cos + dz * solid.sin, dz * solid.cos - dx * solid.sin
end

function solids.toWorld(solid: Solid, x: number, z: number): (number, number)
	return solid.x + x * solid.cos - z * solid.sin, solid.z + x * solid.sin + z * solid.cos
end

-- Whether the point is over it, once it is widened by `margin`.
function solids.covers(solid: Solid, x: number, z: number, margin: number): boolean
	local across, along = solids.toLocal(solid, x, z)
	return math.abs(across) < solid.halfX + margin and math.abs(along) < solid.halfZ + margin
end

-- The nearest point that is `margin` clear of it.
function solids.pushOut(solid: Solid, x: number, z: number, margin: number): (number, number)
	local across, along = solids.toLocal(solid, x, z)
	if solid.halfX - math.abs(across) < solid.halfZ - math.abs(along) then
		return solids.toWorld(solid, (if across < 0 then -1 else 1) * (solid.halfX + margin), along)
	end
	return solids.toWorld(solid, across, (if along < 0 then -1 else 1) * (solid.halfZ + margin))
end

-- Narrows `enter` and `leave`, as fractions of `delta`, to where a line from `start` is within `half` of 0.
function solids.clip(start: number, delta: number, half: number, enter: number, leave: number): (number, number)
	if delta == 0 then
		return enter, if math.abs(start) < half then leave else -math.huge
	end
	local a, b = (-half - start) / delta, (half - start) / delta
	return math.max(enter, math.min(a, b)), math.min(leave, math.max(a, b))
end

return solids
