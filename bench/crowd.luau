-- Frame times for 10,000 guards at 10 Hz, all started in one frame.
local trees = require(script.Parent.trees)
local work = require(script.Parent.callbacks)

local AGENTS, FRAMES, RATE = 10_000, 600, 10

-- Returns the mean and the 99th-percentile frame in milliseconds, and the hits that were made.
return function(bt): (number, number, { number })
	local root, contexts, boards = trees.guard(bt), {}, {}
	for agent = 1, AGENTS do
		boards[agent] = work.newBoard(agent)
		contexts[agent] = bt.run(root, boards[agent], nil, RATE)
	end
	_G.host.collect()

	local times, total = table.create(FRAMES, 0), 0
	for frame = 1, FRAMES do
		-- Changing moods walks every board, so it is done only when they change.
		if frame % 120 == 0 then
			for agent, board in boards do
				work.setMood(board, agent, frame // 6)
			end
		end
		local began = os.clock()
		_G.host.callHeartbeatHandlers(1 / 60)
		times[frame] = (os.clock() - began) * 1000
		total += times[frame]
	end

	local hits = 0
	for agent, context in contexts do
		context:destroy()
		hits += boards[agent].hits
	end
	table.sort(times)
	return total / FRAMES, times[math.ceil(FRAMES * 0.99)], { hits }
end
