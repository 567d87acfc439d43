-- Asks the command for paths, and tells it how the scenery has changed. The navmesh is in cli/navigation.
local encodeJson = require("../engine/json")
local instance = require("../engine/instance")
local platform = require("../engine/platform")
local space = require("./space")
local threads = require("../engine/threads")

type Record = instance.Record

-- What is further from the origin is left out of the navmesh.
local FURTHEST_STUDS = 1e6

-- `version` rises each time that a part which matters to paths comes, goes or changes, and is kept in its `changedAt`.
local navigation = { version = 0 }
local unsent: { Record } = {}
local links: { Record } = {}
local lastId = 0

local function modifierOf(part: Record): PathfindingModifier?
	return if #part.children > 0 then part.object:FindFirstChildOfClass("PathfindingModifier") else nil
end

-- What a character carries is not in the way.
local function isScenery(part: Record): boolean
	return part.assembly ~= nil and not part.character and not part.assembly.root.character
end

function navigation.isObstacle(part: Record): boolean
	local modifier = modifierOf(part)
	return isScenery(part) and space.isSolid(part) and not (modifier and modifier.PassThrough)
end

local function matters(part: Record): boolean
	return isScenery(part) and (space.isSolid(part) or modifierOf(part) ~= nil)
end

local function noteChange(part: Record?)
	if part and part.class.isA.BasePart and (part.changedAt or matters(part)) then
		navigation.version += 1
		part.changedAt = navigation.version
		table.insert(unsent, if part.isUnsent then nil else part)
		part.isUnsent = true
	end
end
table.insert(space.onPartChanged, noteChange)

instance.define("PathfindingModifier", {
	onMoved = function(modifier: Record)
		noteChange(modifier.holder)
		noteChange(modifier.parent)
		modifier.holder = modifier.parent
	end,
	onChanged = function(modifier: Record)
		noteChange(modifier.parent)
	end,
})

instance.define("PathfindingLink", {
	onMoved = function(link: Record)
		local place = table.find(links, link)
		if place then
			table.remove(links, place)
		end
		table.insert(links, if link.isInWorkspace then link else nil)
	end,
})

local function toList(v: vector): { number }
	return { v.x, v.y, v.z }
end

-- False for a point that is not a number, too, which JSON could not carry.
local function isInRange(point: vector): boolean
	return vector.magnitude(point) < FURTHEST_STUDS
end

-- See `Part` in cli/navigation/scenery.ts.
local function describePart(part: Record): { [string]: unknown }
	local hull, modifier, planes = space.hullOf(part), modifierOf(part), {}
	for index, normal in hull.normals do
		-- The bounds already say what a plane across an axis does.
		if math.max(math.abs(normal.x), math.abs(normal.y), math.abs(normal.z)) < 1 - 1e-7 then
			table.insert(planes, { nx = normal.x, ny = normal.y, nz = normal.z, offset = hull.offsets[index] })
		end
	end
	return {
		id = part.navigationId,
		planes = planes,
		min = toList(hull.min),
		max = toList(hull.max),
		isSolid = navigation.isObstacle(part),
		isTruss = part.class.isA.TrussPart,
		material = instance.get(part, "Material").Name,
		label = if modifier and modifier.Label ~= "" then modifier.Label else nil,
		passesThrough = modifier and modifier.PassThrough,
	}
end

local function describeLinks(): { unknown }
	local described = {}
	for _, record in links do
		local link = record.object
		local from = link.Attachment0 and link.Attachment0.WorldPosition.native
		local to = link.Attachment1 and link.Attachment1.WorldPosition.native
		if from and to and isInRange(from) and isInRange(to) then
			table.insert(described, {
				from = toList(from),
				to = toList(to),
				label = link.Label,
				action = "Custom",
				isBidirectional = link.IsBidirectional,
			})
		end
	end
	return described
end

-- Takes and returns what cli/navigation/pathfinder.ts calls `PathRequest` and `PathReply`.
function navigation.findPaths(requests: { unknown }): { unknown }
	space.refresh()
	local batch = { changed = {}, removed = {}, links = describeLinks(), requests = requests }
	for _, part in unsent do
		part.isUnsent = false
		if matters(part) and isInRange(space.hullOf(part).min) and isInRange(space.hullOf(part).max) then
			lastId += 1
			part.navigationId = part.navigationId or lastId
			table.insert(batch.changed, describePart(part))
		else
			table.insert(batch.removed, part.navigationId)
			part.navigationId, part.changedAt = nil, nil
		end
	end
	table.clear(unsent)
	local text = encodeJson(batch)
	return threads.onMainThread(function()
		return platform.ask("findPaths", text)
	end)
end

return navigation
