-- Finds the parts and the rigs that are near a place, without visiting the rest.
local Grid = require("./grid")
local assemblies = require("./assemblies")
local hulls = require("./hulls")
local instance = require("../engine/instance")

type Record = instance.Record
type Rig = assemblies.Rig

-- A long ray is searched in pieces of this length, and the search stops at the first piece that hits.
local PIECE_STUDS = 16
local CLASS_SHAPES = { WedgePart = "Wedge", CornerWedgePart = "CornerWedge" }

local space = {
	-- Each is told of every part that is in no rig when it has come, gone, moved or changed, and of each rig likewise.
	onPartChanged = {} :: { (Record) -> () },
	onRigChanged = {} :: { (Rig) -> () },
}
local partGrid, rigGrid = Grid.new(), Grid.new()

function space.hullOf(part: Record): hulls.Hull
	local frame = assemblies.frameOf(part)
	if not part.hull or not rawequal(part.hullFrame, frame) then
		local shape = if part.values.Shape then part.values.Shape.Name else CLASS_SHAPES[part.class.name] or "Block"
		part.hull, part.hullFrame = hulls.create(shape, frame, instance.get(part, "Size").native), frame
	end
	return part.hull
end

-- Whether it is a floor or a wall. A character is neither, even when it is anchored.
function space.isSolid(part: Record): boolean
	return part.isInWorkspace == true and part.values.CanCollide ~= false and not part.character
end

local function updateRig(rig: Rig)
	if rig.humanoid.rig ~= rig then
		return rigGrid:remove(rig)
	end
	local origin = assemblies.frameOf(rig.root).origin
	if not rig.reach then
		rig.reach = 0
		for _, part in rig.parts do
			local studs = vector.magnitude(assemblies.frameOf(part).origin - origin)
				+ instance.get(part, "Size").Magnitude / 2
			rig.reach = math.max(rig.reach, studs)
		end
	end
	rigGrid:set(rig, origin - vector.one * rig.reach, origin + vector.one * rig.reach)
end

local function updatePart(part: Record)
	if part.assembly and not part.rig then
		local hull = space.hullOf(part)
		partGrid:set(part, hull.min, hull.max)
	else
		partGrid:remove(part)
	end
end

-- Brings the index up to date.
function space.refresh()
	assemblies.settle()
	if #assemblies.changed == 0 then
		return
	end
	for _, item in assemblies.changed do
		item.isChanged = false
		local update = if item.isRig then updateRig else updatePart
		update(item)
		for _, listener in if item.isRig then space.onRigChanged else space.onPartChanged do
			listener(item)
		end
	end
	table.clear(assemblies.changed)
end

-- The parts that are in no rig, and whose bounds meet the box.
function space.findScenery(min: vector, max: vector): { Record }
	space.refresh()
	return partGrid:search(min, max)
end

function space.findRigs(min: vector, max: vector): { Rig }
	space.refresh()
	return rigGrid:search(min, max)
end

-- The scenery whose bounds meet the box, and the parts of each rig whose bounds do.
function space.findParts(min: vector, max: vector): { Record }
	local parts = space.findScenery(min, max)
	for _, rig in rigGrid:search(min, max) do
		table.move(rig.parts, 1, #rig.parts, #parts + 1, parts)
	end
	return parts
end

export type Hit = { part: Record, fraction: number, normal: vector }

-- Whether a ray passes within `studs` of the point. This spares most limbs the making of a hull.
local function passesNear(point: vector, studs: number, origin: vector, direction: vector): boolean
	local fraction = math.clamp(vector.dot(point - origin, direction) / vector.dot(direction, direction), 0, 1)
	return vector.magnitude(origin + direction * fraction - point) <= studs
end

-- The first part that `accepts` allows, along a ray. With `reach`, as in `hulls.sweep`, it is a shape of that `radius`.
function space.cast(
	origin: vector,
	direction: vector,
	accepts: (Record) -> boolean,
	reach: ((vector) -> number)?,
	radius: number?
): Hit?
	space.refresh()
	local margin, nearest, seen = radius or 0, nil, {}
	local function try(part: Record)
		if not seen[part] and accepts(part) then
			local fraction, normal = hulls.sweep(space.hullOf(part), origin, direction, reach)
			if fraction and (not nearest or fraction < nearest.fraction) then
				nearest = { part = part, fraction = fraction, normal = normal }
			end
		end
		seen[part] = true
	end

	local pieces = math.ceil(math.min(vector.magnitude(direction) / PIECE_STUDS, (#partGrid.all + #rigGrid.all) / 4))
	for piece = 1, pieces do
		local from, to = origin + direction * ((piece - 1) / pieces), origin + direction * (piece / pieces)
		local min, max = vector.min(from, to) - vector.one * margin, vector.max(from, to) + vector.one * margin
		for _, part in partGrid:search(min, max) do
			try(part)
		end
		for _, rig in rigGrid:search(min, max) do
			if
				not seen[rig] and passesNear(assemblies.frameOf(rig.root).origin, rig.reach + margin, origin, direction)
			then
				for _, part in rig.parts do
					if
						accepts(part)
						and passesNear(
							assemblies.frameOf(part).origin,
							instance.get(part, "Size").Magnitude / 2 + margin,
							origin,
							direction
						)
					then
						try(part)
					end
				end
			end
			seen[rig] = true
		end
		if nearest and nearest.fraction <= piece / pieces then
			break
		end
	end
	return nearest
end

return space
