-- What it costs to leave the recorder on: 200 guards, each with a position that changes on every tick.
local trees = require(script.Parent.trees)
local work = require(script.Parent.callbacks)

local AGENTS, ROUNDS, RUNS, DT = 200, 1500, 3, 0.125

-- Returns the nanoseconds a tick, and the megabytes that the crowd holds at the end.
local function play(bt, isTraced: boolean): (number, number)
	local root, boards, contexts = trees.guard(bt), {}, {}
	local before = _G.host.collect()
	for agent = 1, AGENTS do
		boards[agent] = work.newBoard(agent)
		contexts[agent] = bt.bind(root, boards[agent])
		contexts[agent]:trace(isTraced)
	end
	local seconds = 0
	for round = 1, ROUNDS do
		for agent, board in boards do
			work.setMood(board, agent, round)
			-- Roblox's Vector3 is this type.
			board.position = vector.create(agent, round, 0)
		end
		local began = os.clock()
		for _, context in contexts do
			context:tick(DT)
		end
		seconds += os.clock() - began
	end
	local held = (_G.host.collect() - before) / 1024
	assert(not isTraced or #bt.export(contexts[1]).agents[1].ticks == 600, "a recording was cut short")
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
