-- What it costs to leave the recorder on: 200 guards, each with a body that moves on every tick, and a position
-- on its board.
local trees = require(script.Parent.trees)
local work = require(script.Parent.callbacks)

local AGENTS, ROUNDS, RUNS, DT = 200, 1500, 5, 0.125

-- Stands in for a part and its CFrame. The host's own would time the host, so the engine's cost of a read is left out.
local function createBody()
	local frame = { x = 0, z = 0 }
	function frame:GetComponents()
		return self.x, 3, self.z, 1, 0, 0, 0, 1, 0, 0, 0, 1
	end
	local body = { CFrame = frame, FindFirstChildOfClass = function() end }
	function body:IsA(className: string): boolean
		return className == "BasePart"
	end
	return body
end

-- The recorder follows only Instances, so it is told to follow the stand-ins.
local PoseTracker = require(script.Parent.Parent.Canopy.debug.record.pose).PoseTracker
function PoseTracker:of(context)
	return PoseTracker.new(context.agent)
end

-- Lowers each round's time in `best` if this run beats it. Returns the megabytes that the crowd holds at the end.
local function play(bt, isTraced: boolean, best: { number }): number
	local root, boards, contexts = trees.guard(bt), {}, {}
	local before = _G.host.collect()
	for agent = 1, AGENTS do
		boards[agent] = work.newBoard(agent)
		contexts[agent] = bt.bind(root, boards[agent], createBody())
		contexts[agent]:trace(isTraced)
	end
	for round = 1, ROUNDS do
		for agent, board in boards do
			work.setMood(board, agent, round)
			-- Roblox's Vector3 is this type.
			board.position = vector.create(agent, round, 0)
			contexts[agent].agent.CFrame.x = round
		end
		local began = os.clock()
		for _, context in contexts do
			context:tick(DT)
		end
		best[round] = math.min(best[round], os.clock() - began)
	end
	local held = (_G.host.collect() - before) / 1024
	if isTraced then
		local ticks = bt.export(contexts[1]).agents[1].ticks
		assert(#ticks == 600 and ticks[600].pose[1] == ROUNDS, "a recording was cut short, or has no positions")
	end
	return held
end

local function nanosecondsATick(rounds: { number }): number
	local seconds = 0
	for _, round in rounds do
		seconds += round
	end
	return seconds / (AGENTS * ROUNDS) * 1e9
end

-- Returns the plain tick, the traced one, and the megabytes of the recordings. Every run does the same work, so each round
-- counts at its best. The best whole run would favour the plain side, whose runs are short enough to go undisturbed.
return function(bt): (number, number, number)
	local plain, traced, held = table.create(ROUNDS, math.huge), table.create(ROUNDS, math.huge), 0
	for _ = 1, RUNS do
		held = play(bt, true, traced) - play(bt, false, plain)
	end
	return nanosecondsATick(plain), nanosecondsATick(traced), held
end
