-- PathfindingService and Path.
local enum = require("../datatypes/enum")
local errors = require("../engine/errors")
local instance = require("../engine/instance")
local kinds = require("../engine/kinds")
local parts = require("./parts")
local route = require("./route")
local threads = require("../engine/threads")
local vector3 = require("../datatypes/vector3")

type Record = instance.Record

local LONGEST_PATH, SECONDS_TO_COMPUTE = 3000, 0.05
local DEFAULTS = { AgentRadius = 2, AgentHeight = 5, AgentCanJump = true, AgentCanClimb = false, WaypointSpacing = 4 }

-- A waypoint is a bare list of x, y, z and its action, since a crowd holds thousands.
local WAYPOINT = kinds.define("PathWaypoint", {
	Position = function(waypoint: { number }): Vector3
		return vector3.new(waypoint[1], waypoint[2], waypoint[3])
	end,
	Action = function(waypoint: { unknown }): EnumItem
		return waypoint[4]
	end,
	Label = function(): string
		return ""
	end,
})

-- `requests` counts the calls of ComputeAsync.
local pathfinding = { requests = 0 }
local computed: { [Record]: boolean } = setmetatable({}, { __mode = "k" })
local checkedVersion = 0

-- Made each time that they are asked for, since a crowd's waypoints would fill luau-web's heap.
local function waypointsOf(path: Record): { route.Point }
	local points, spacing = path.points or {}, path.spacing
	local spaced = { points[1] }
	for index = 2, #points do
		local from, to = spaced[#spaced], points[index]
		local length = math.sqrt((to.x - from.x) ^ 2 + (to.z - from.z) ^ 2)
		local pieces = if to.isJump or spacing <= 0 then 1 else math.ceil(length / spacing - 1e-6)
		for piece = 1, pieces - 1 do
			local x, z = math.lerp(from.x, to.x, piece / pieces), math.lerp(from.z, to.z, piece / pieces)
			table.insert(spaced, { x = x, z = z, floor = to.floor })
		end
		if length > 1e-6 or #spaced == 1 and index == #points then
			table.insert(spaced, to)
		end
	end
	return spaced
end

instance.define("Path", {
	getters = {
		Status = function(path: Record): EnumItem
			return if path.points then enum.PathStatus.Success else enum.PathStatus.NoPath
		end,
	},
	methods = {
		ComputeAsync = function(path: Record, start: Vector3, finish: Vector3)
			local offset = kinds.expect(finish, "Vector3", "the finish") - kinds.expect(start, "Vector3", "the start")
			pathfinding.requests += 1
			threads.task.wait(SECONDS_TO_COMPUTE)
			local points = offset.Magnitude <= LONGEST_PATH and route.find(path.agent, start, finish)
			path.points = points or nil
			path.blocked, computed[path] = {}, true
		end,
		GetWaypoints = function(path: Record): { PathWaypoint }
			local waypoints = {}
			for index, point in waypointsOf(path) do
				local action = if point.isJump then enum.PathWaypointAction.Jump else enum.PathWaypointAction.Walk
				waypoints[index] = table.freeze(setmetatable({ point.x, point.floor, point.z, action }, WAYPOINT))
			end
			return waypoints
		end,
	},
	events = { "Blocked" },
})

instance.define("PathfindingService", {
	methods = {
		CreatePath = function(_, given: { [string]: unknown }?): Path
			local settings = table.clone(DEFAULTS)
			for key, value in given or {} do
				if DEFAULTS[key] == nil then
					errors.notSimulated(`The parameter {key} of CreatePath`)
				end
				settings[key] = kinds.expect(value, type(DEFAULTS[key]), key)
			end
			local path = instance.create("Path")
			local radius = math.max(settings.AgentRadius, 0.1)
			path.agent = { radius = radius, height = settings.AgentHeight, canJump = settings.AgentCanJump }
			path.spacing = settings.WaypointSpacing
			return path.object
		end,
	},
})

local function isBlocked(agent: route.Agent, from: route.Point, to: route.Point): boolean
	local line = route.walkLine(agent, from, to.x, to.z)
	for _, point in line or {} do
		if point.isJump and not to.isJump then
			return true
		end
	end
	return line == nil
end

local function reportBlockage(path: Record)
	local first: number?
	local points = waypointsOf(path)
	for index = 2, #points do
		local wasBlocked = path.blocked[index]
		path.blocked[index] = isBlocked(path.agent, points[index - 1], points[index])
		first = first or if path.blocked[index] and not wasBlocked then index else nil
	end
	if first then
		instance.fire(path, "Blocked", first)
	end
end

-- Fires Blocked on the paths that new scenery has cut.
function pathfinding.step()
	if checkedVersion == parts.sceneryVersion then
		return
	end
	checkedVersion = parts.sceneryVersion
	for path in table.clone(computed) do
		if path.points and path.signals.Blocked and not path.isDestroyed then
			reportBlockage(path)
		end
	end
end

return pathfinding
