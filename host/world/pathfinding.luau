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
local WAYPOINT = kinds.define("PathWaypoint")

-- `requests` counts the calls of ComputeAsync.
local pathfinding = { requests = 0 }
local computed: { [Record]: boolean } = setmetatable({}, { __mode = "k" })
local checkedVersion = 0

local function spaceOut(points: { route.Point }, spacing: number): { route.Point }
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
			path.points = if points then spaceOut(points, path.spacing) else nil
			path.blocked, computed[path] = {}, true
		end,
		GetWaypoints = function(path: Record): { PathWaypoint }
			local waypoints = {}
			for index, point in path.points or {} do
				local action = if point.isJump then enum.PathWaypointAction.Jump else enum.PathWaypointAction.Walk
				local position = vector3.new(point.x, point.floor, point.z)
				waypoints[index] =
					table.freeze(setmetatable({ Position = position, Action = action, Label = "" }, WAYPOINT))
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

local function isBlocked(path: Record, index: number): boolean
	local to = path.points[index]
	local line = route.walkLine(path.agent, path.points[index - 1], to.x, to.z)
	for _, point in line or {} do
		if point.isJump and not to.isJump then
			return true
		end
	end
	return line == nil
end

local function reportBlockage(path: Record)
	local first: number?
	for index = 2, #path.points do
		local wasBlocked = path.blocked[index]
		path.blocked[index] = isBlocked(path, index)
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
