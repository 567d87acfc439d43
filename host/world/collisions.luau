-- What a rig runs into. For this, a rig is an upright cylinder as wide as its torso, carried above the floor by its legs.
local assemblies = require("./assemblies")
local groups = require("./collision-groups")
local hulls = require("./hulls")
local instance = require("../engine/instance")
local space = require("./space")
local transform = require("../datatypes/transform")

type Record = instance.Record
type Rig = assemblies.Rig

export type Body = {
	radius: number,
	-- How far the root's centre is above the floor when it stands, and when it lies.
	standing: number,
	lying: number,
	-- How far the top of its head is above the root's centre.
	head: number,
	-- What it walks up without jumping.
	step: number,
	groups: { string },
}

-- Heights are in the world. `floor` is -math.huge over a void.
export type Surroundings = { floor: number, floorPart: Record?, floorNormal: vector?, ceiling: number, wall: Record? }

local FLAT = vector.create(1, 0, 1)
-- A Humanoid makes these collide, whatever their CanCollide says.
local ALWAYS_COLLIDES = { Head = true, Torso = true, UpperTorso = true, LowerTorso = true }
-- A floor must be under this part of the radius to carry a rig, so that a ledge in a wall does not.
local FOOT = 0.75
local SKIN = 1e-3

local collisions = {}

local function measure(rig: Rig): Body
	local rootFrame, rootSize = assemblies.frameOf(rig.root), instance.get(rig.root, "Size")
	local leg = instance.get(rig.humanoid, "RigType").Name == "R6"
		and instance.findChild(rig.root.parent, "Left Leg", "BasePart")
	local hips = instance.get(rig.humanoid, "HipHeight") + (if leg then instance.get(leg, "Size").Y else 0)
	local body = {
		radius = math.max(rootSize.X, rootSize.Z) / 2,
		standing = hips + rootSize.Y / 2,
		lying = rootSize.Z / 2,
		head = rootSize.Y / 2,
		step = math.max(hips, 0.5),
		groups = {},
	}
	for _, part in rig.parts do
		local name = part.values.Name
		local isLimb = string.find(name, "^Left") or string.find(name, "^Right")
		if
			part.parent == rig.root.parent
			and not isLimb
			and (ALWAYS_COLLIDES[name] or part.values.CanCollide ~= false)
		then
			local frame, half =
				transform.relative(rootFrame, assemblies.frameOf(part)), instance.get(part, "Size").native / 2
			local reach = vector.abs(frame.right) * half.x
				+ vector.abs(frame.up) * half.y
				+ vector.abs(frame.back) * half.z
			body.radius, body.head = math.max(body.radius, reach.x), math.max(body.head, frame.origin.y + reach.y)
			table.insert(body.groups, if table.find(body.groups, groups.of(part)) then nil else groups.of(part))
		end
	end
	body.groups[1] = body.groups[1] or groups.of(rig.root)
	return body
end

function collisions.bodyOf(rig: Rig): Body
	rig.body = rig.body or measure(rig)
	return rig.body
end

local function collidesWith(body: Body, group: string): boolean
	for _, own in body.groups do
		if groups.collide(own, group) then
			return true
		end
	end
	return false
end

local function blocks(rig: Rig, other: Rig): boolean
	if other.assembly == rig.assembly or other.humanoid.isDead then
		return false
	end
	for _, group in collisions.bodyOf(other).groups do
		if collidesWith(rig.body, group) then
			return true
		end
	end
	return false
end

-- Each other rig that is in reach, as its centre with the least distance from it in place of Y.
local function findNeighbors(rig: Rig, position: vector, studs: number): { vector }
	local body, neighbors = rig.body, {}
	local reach = vector.one * (body.radius + studs)
	for _, other in space.findRigs(position - reach, position + reach) do
		local centre, otherBody = assemblies.frameOf(other.root).origin, other.body or collisions.bodyOf(other)
		local distance = body.radius + otherBody.radius
		if vector.magnitude((centre - position) * FLAT) < distance + studs and blocks(rig, other) then
			if
				centre.y - otherBody.standing < position.y + body.head
				and position.y - body.standing < centre.y + otherBody.head
			then
				table.insert(neighbors, vector.create(centre.x, distance, centre.z))
			end
		end
	end
	return neighbors
end

local function deepestOverlap(position: vector, neighbors: { vector }): number
	local deepest = 0
	for _, neighbor in neighbors do
		deepest = math.max(deepest, neighbor.y - vector.magnitude((position - neighbor) * FLAT))
	end
	return deepest
end

local function pushOutOfRigs(rig: Rig, position: vector, neighbors: { vector }): vector
	for _, neighbor in neighbors do
		local away = (position - neighbor) * FLAT
		local distance = vector.magnitude(away)
		if distance < neighbor.y then
			-- Rigs that are spawned on one spot each leave it in a direction of their own.
			local angle = rig.humanoid.serial * 2.4
			position += (if distance > SKIN then away / distance else vector.create(math.cos(angle), 0, math.sin(angle))) * (neighbor.y - distance)
		end
	end
	return position
end

-- How a hull meets the cylinder: the heights of its top and bottom there, the normal of that top, and the shortest way
-- out to the side, as a direction and a depth. Returns nothing if it is clear to the side.
local function probe(
	hull: hulls.Hull,
	centre: vector,
	radius: number,
	feet: number,
	head: number,
	steepest: number
): (number?, number, vector, vector, number)
	local top, bottom, topNormal, out, depth = hull.max.y, hull.min.y, nil, nil, math.huge
	for index, normal in hull.normals do
		local room, up = hull.offsets[index] - vector.dot(normal, centre), normal.y
		if up >= steepest then
			if room / up < top then
				top, topNormal = room / up, normal
			end
		elseif up < -0.9999 then
			bottom = math.max(bottom, room / up)
		else
			local flatness = math.sqrt(1 - up * up)
			local overlap = (room - up * (if up > 0 then feet else head)) / flatness + radius
			if overlap <= SKIN then
				return nil
			elseif overlap < depth then
				out, depth = normal * FLAT / flatness, overlap
			end
		end
	end
	return top, bottom, topNormal, out, depth
end

local function pushOutOfScenery(
	rig: Rig,
	start: vector,
	legs: number,
	step: number,
	solids: { Record }
): (vector, Surroundings)
	local body, position = rig.body, start
	local feet, head = start.y - legs, start.y + body.head
	local steepest = math.max(math.cos(math.rad(instance.get(rig.humanoid, "MaxSlopeAngle"))), 0.1)
	local around = {}
	-- A push changes what is underfoot, so it looks again after each round that has one.
	for _ = 1, 3 do
		local before = position
		around.floor, around.floorPart, around.floorNormal, around.ceiling = -math.huge, nil, nil, math.huge
		for _, part in solids do
			local top, bottom, topNormal, out, depth =
				probe(space.hullOf(part), position * FLAT, body.radius, feet, head, steepest)
			if not top then
				continue
			end
			local isStep = top <= feet + step + SKIN
			if not isStep and bottom < head and depth <= math.min(top - feet, head - bottom) then
				position, around.wall = position + out * depth, part
			elseif not isStep and top > start.y + SKIN and head - bottom < top - feet then
				around.ceiling = math.min(around.ceiling, bottom)
			elseif top > around.floor and depth > body.radius * (1 - FOOT) then
				-- This also lifts out a rig that has been put into the floor.
				around.floor, around.floorPart, around.floorNormal = top, part, topNormal
			end
		end
		if position == before then
			break
		end
	end
	return position, around
end

-- Moves a rig sideways by `stride`, which is less than its radius. `legs` is its root's height above its feet, and `rise`
-- how far it is about to go up or down. Rigs stop each other, and neither pushes the other along.
function collisions.slide(
	rig: Rig,
	from: vector,
	stride: vector,
	legs: number,
	step: number,
	rise: number
): (vector, Surroundings)
	local body = collisions.bodyOf(rig)
	local reach = FLAT * (body.radius * 2)
	local below, above =
		vector.create(0, legs + step - math.min(rise, 0), 0), vector.create(0, body.head + math.max(rise, 0), 0)
	local solids = {}
	for _, part in space.findScenery(from + stride - reach - below, from + stride + reach + above) do
		if space.isSolid(part) and part.assembly ~= rig.assembly and collidesWith(body, groups.of(part)) then
			table.insert(solids, part)
		end
	end

	local neighbors = if rig.humanoid.isDead then {} else findNeighbors(rig, from, vector.magnitude(stride) * 2)
	local wanted = pushOutOfRigs(rig, pushOutOfRigs(rig, from + stride, neighbors), neighbors)
	-- Leaving a crowd takes several steps, since one long one could pass through a wall.
	wanted = from + (wanted - from) * math.min(1, body.radius / vector.magnitude(wanted - from))
	local position, around = pushOutOfScenery(rig, wanted, legs, step, solids)
	if deepestOverlap(position, neighbors) > math.max(deepestOverlap(from, neighbors), body.radius / 10) then
		return pushOutOfScenery(rig, from, legs, step, solids)
	end
	return position, around
end

return collisions
