-- Finds a way among the solids: A* over the corners of the boxes, joined by straight lines that can be walked.
local solids = require("./solids")

export type Agent = { radius: number, height: number, canJump: boolean }
export type Point = { x: number, z: number, floor: number, isJump: boolean? }
type Crossing = { solid: solids.Solid, enter: number, leave: number, isUnderfoot: boolean }

local JUMP_HEIGHT, JUMP_COST, CLEARANCE, HIGHEST_HOVER = 6, 8, 0.05, 15

local route = {}

local function climbOf(agent: Agent): number
	return if agent.canJump then JUMP_HEIGHT else solids.STEP_HEIGHT
end

-- Where the line is over each solid, and where it is within the agent's radius of it.
local function findCrossings(agent: Agent, from: Point, x: number, z: number): ({ Crossing }, { number })
	local crossings, cuts = {}, { 0, 1 }
	for _, solid in solids.all() do
		local startX, startZ = solids.toLocal(solid, from.x, from.z)
		local endX, endZ = solids.toLocal(solid, x, z)
		for margin = agent.radius, 0, -agent.radius do
			local enter, leave = solids.clip(startX, endX - startX, solid.halfX + margin, 0, 1)
			enter, leave = solids.clip(startZ, endZ - startZ, solid.halfZ + margin, enter, leave)
			if enter >= leave then
				break
			end
			table.insert(crossings, { solid = solid, enter = enter, leave = leave, isUnderfoot = margin == 0 })
			table.insert(cuts, enter)
			table.insert(cuts, leave)
		end
	end
	table.sort(cuts)
	return crossings, cuts
end

-- The floor at `fraction` of the line, for an agent that comes from the height `before`.
local function floorAt(agent: Agent, crossings: { Crossing }, fraction: number, before: number): number?
	local floor, isSupported, lowestCeiling = -math.huge, false, math.huge
	for _, crossing in crossings do
		if crossing.enter < fraction and fraction < crossing.leave then
			local solid = crossing.solid
			if solid.top <= before + climbOf(agent) then
				floor, isSupported = math.max(floor, solid.top), isSupported or crossing.isUnderfoot
			else
				lowestCeiling = math.min(lowestCeiling, solid.bottom)
			end
		end
	end
	return if isSupported and lowestCeiling >= math.max(floor, before) + agent.height then floor else nil
end

-- The points of a straight walk, after `from`, or nil if something is in the way.
function route.walkLine(agent: Agent, from: Point, x: number, z: number): { Point }?
	local crossings, cuts = findCrossings(agent, from, x, z)
	local points, floor = {}, from.floor
	local function add(fraction: number, isJump: boolean?)
		local pointX, pointZ = math.lerp(from.x, x, fraction), math.lerp(from.z, z, fraction)
		table.insert(points, { x = pointX, z = pointZ, floor = floor, isJump = isJump })
	end
	for index = 2, #cuts do
		if cuts[index] - cuts[index - 1] > 1e-9 then
			local nextFloor = floorAt(agent, crossings, (cuts[index - 1] + cuts[index]) / 2, floor)
			if not nextFloor then
				return nil
			elseif nextFloor ~= floor then
				local isJump = nextFloor > floor + solids.STEP_HEIGHT
				add(cuts[index - 1])
				floor = nextFloor
				add(cuts[index], isJump)
			end
		end
	end
	add(1)
	return points
end

-- The place on the floor for a position, moved clear of any wall that it is too near.
local function findFooting(agent: Agent, position: Vector3): Point?
	local x, z, floor = position.X, position.Z, -math.huge
	for _, solid in solids.all() do
		if solids.covers(solid, x, z, 0) and solid.bottom <= position.Y then
			if solid.top > position.Y + solids.STEP_HEIGHT then
				return nil
			end
			floor = math.max(floor, solid.top)
		end
	end
	for _, solid in solids.all() do
		local isWall = solid.top > floor + climbOf(agent) and solid.bottom < floor + agent.height
		if isWall and solids.covers(solid, x, z, agent.radius) then
			x, z = solids.pushOut(solid, x, z, agent.radius + CLEARANCE)
		end
	end
	return if position.Y - floor <= HIGHEST_HOVER then { x = x, z = z, floor = floor } else nil
end

type Corner = { x: number, z: number }
-- By the corner that is left, the floor there and the corner that is reached. Crowds ask for the same lines.
type Lines = { [Corner]: { [number]: { [Corner]: { Point } | false } } }
local graphs: { [string]: { corners: { Corner }, lines: Lines } } = {}
local graphsAreOf: { solids.Solid }? = nil

local function graphFor(agent: Agent)
	if graphsAreOf ~= solids.all() then
		graphs, graphsAreOf = {}, solids.all()
	end
	local key = `{agent.radius} {agent.height} {agent.canJump}`
	if not graphs[key] then
		local corners = {}
		for _, solid in solids.all() do
			-- Outside its corners, to go round it; and inside them if it is wide enough to walk along.
			local isWide = math.min(solid.halfX, solid.halfZ) >= agent.radius
			for _, margin in { agent.radius + CLEARANCE, if isWide then -agent.radius else nil } do
				for _, signs in { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } } do
					local x, z =
						solids.toWorld(solid, signs[1] * (solid.halfX + margin), signs[2] * (solid.halfZ + margin))
					table.insert(corners, { x = x, z = z })
				end
			end
		end
		graphs[key] = { corners = corners, lines = {} }
	end
	return graphs[key]
end

local function distance(a: Corner, b: Corner): number
	return math.sqrt((a.x - b.x) ^ 2 + (a.z - b.z) ^ 2)
end

type Visit = { corner: Corner, at: Point, cost: number, estimate: number, line: { Point }, before: Visit? }

local function takeBest(open: { Visit }): Visit?
	local best = 1
	for index, visit in open do
		best = if visit.estimate < open[best].estimate then index else best
	end
	return table.remove(open, best)
end

local function pointsTo(visit: Visit): { Point }
	local points = if visit.before then pointsTo(visit.before) else {}
	return table.move(visit.line, 1, #visit.line, #points + 1, points)
end

-- The first point is the start. Between two points the floor is level, unless the second is a jump.
function route.find(agent: Agent, from: Vector3, to: Vector3): { Point }?
	local start, goal = findFooting(agent, from), findFooting(agent, to)
	if not start or not goal then
		return nil
	end
	local graph = graphFor(agent)
	local costs: { [Corner]: { [number]: number } } = {}
	local open: { Visit } = { { corner = start, at = start, cost = 0, estimate = 0, line = { start } } }

	local function try(visit: Visit, corner: Corner, known: { [Corner]: { Point } | false })
		if known[corner] == nil then
			known[corner] = route.walkLine(agent, visit.at, corner.x, corner.z) or false
		end
		local line = known[corner]
		if not line then
			return
		end
		local at, cost = line[#line], visit.cost + distance(visit.at, corner)
		for _, point in line do
			cost += if point.isJump then JUMP_COST else 0
		end
		costs[corner] = costs[corner] or {}
		if cost < (costs[corner][at.floor] or math.huge) then
			costs[corner][at.floor] = cost
			local estimate = cost + distance(at, goal)
			table.insert(
				open,
				{ corner = corner, at = at, cost = cost, estimate = estimate, line = line, before = visit }
			)
		end
	end

	for visit in takeBest, open do
		local corner, floor = visit.corner, visit.at.floor
		if corner == goal then
			if floor >= goal.floor and floor <= goal.floor + climbOf(agent) then
				return pointsTo(visit)
			end
		elseif corner == start or visit.cost == costs[corner][floor] then
			local byFloor = if corner == start then {} else graph.lines[corner] or {}
			byFloor[floor] = byFloor[floor] or {}
			graph.lines[corner] = if corner == start then nil else byFloor
			try(visit, goal, {})
			for _, other in graph.corners do
				try(visit, other, byFloor[floor])
			end
		end
	end
	return nil
end

return route
