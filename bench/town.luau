-- Frame times for a crowd that is mostly idle, as a game's is: one in twenty fights, and the rest work and wait.
local trees = require(script.Parent.trees)

local FRAMES = 600

type Board = { hits: number, halts: number, scans: number, steps: number, [string]: unknown }

local town = {}

function town.newBoard(agent: number): Board
	return { hits = 0, halts = 0, scans = 0, steps = 0, health = 100, target = agent % 20 == 0, noise = false }
end

-- Returns the mean and the 99th-percentile frame in milliseconds, and the hits, scans and steps that were made.
function town.play(bt, agents: number, rate: number): (number, number, { number })
	local root, contexts, boards = trees.town(bt), {}, {}
	for agent = 1, agents do
		boards[agent] = town.newBoard(agent)
		contexts[agent] = bt.run(root, boards[agent], nil, rate)
	end
	_G.host.collect()

	local times, total = table.create(FRAMES, 0), 0
	for frame = 1, FRAMES do
		_G.host.advance(1 / 60)
		local began = os.clock()
		_G.host.callHeartbeatHandlers(1 / 60)
		times[frame] = (os.clock() - began) * 1000
		total += times[frame]
	end

	local hits, scans, steps = 0, 0, 0
	for agent, board in boards do
		contexts[agent]:destroy()
		hits, scans, steps = hits + board.hits, scans + board.scans, steps + board.steps
	end
	table.sort(times)
	return total / FRAMES, times[math.ceil(FRAMES * 0.99)], { hits, scans, steps }
end

-- The bytes that each started agent keeps, and those that a step allocates for each.
function town.weigh(bt, agents: number): (number, number)
	local root, boards, scheduler = trees.town(bt), {}, bt.scheduler({ signal = false })
	for agent = 1, agents do
		boards[agent] = town.newBoard(agent)
	end
	local function run(frames: number): number
		local allocated = 0
		for _ = 1, frames do
			_G.host.advance(1 / 60)
			local before = gcinfo()
			scheduler:step(1 / 60)
			allocated += math.max(gcinfo() - before, 0)
		end
		return allocated
	end
	local before = _G.host.collect()
	for _, board in boards do
		scheduler:run(root, board, nil, 10)
	end
	run(FRAMES)
	local kept, allocated = _G.host.collect() - before, run(FRAMES)
	scheduler:destroy()
	return kept * 1024 / agents, allocated * 1024 / agents
end

return town
