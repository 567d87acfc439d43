-- What it costs to leave the recorder on: 200 guards, each with a body that moves on every tick, and a position
-- on its board.
local trees = require(script.Parent.trees)
local work = require(script.Parent.callbacks)

local AGENTS, ROUNDS, RUNS, DT = 200, 1500, 3, 0.125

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

-- Returns the nanoseconds a tick, and the megabytes that the crowd holds at the end.
local function play(bt, isTraced: boolean): (number, number)
	local root, boards, contexts = trees.guard(bt), {}, {}
	local before = _G.host.collect()
	for agent = 1, AGENTS do
		boards[agent] = work.newBoard(agent)
		contexts[agent] = bt.bind(root, boards[agent], createBody())
		contexts[agent]:trace(isTraced)
	end
	local seconds = 0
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
		seconds += os.clock() - began
	end
	local held = (_G.host.collect() - before) / 1024
	if isTraced then
		local ticks = bt.export(contexts[1]).agents[1].ticks
		assert(#ticks == 600 and ticks[600].pose[1] == ROUNDS, "a recording was cut short, or has no positions")
	end
	return seconds / (AGENTS * ROUNDS) * 1e9, held
end

-- Returns the best plain tick, the best traced one, and the megabytes of the recordings.
return function(bt): (number, number, number)
	local plain, traced, held = math.huge, math.huge, 0
	for _ = 1, RUNS do
		local plainTime, plainHeld = play(bt, false)
		local tracedTime, tracedHeld = play(bt, true)
		plain, traced, held = math.min(plain, plainTime), math.min(traced, tracedTime), tracedHeld - plainHeld
	end
	return plain, traced, held
end
