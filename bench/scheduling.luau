-- What a frame costs besides its ticks: agents that are not due, agents that wait, and a pause that has ended.
local trees = require(script.Parent.trees)
local work = require(script.Parent.callbacks)

local scheduling = {}

-- The mean milliseconds and ticks of a step.
local function timeSteps(scheduler, frames: number): (number, number)
	local seconds, ticks = 0, 0
	_G.host.collect()
	for _ = 1, frames do
		local began = os.clock()
		scheduler:step(1 / 60)
		seconds += os.clock() - began
		ticks += scheduler:stats().ticks
	end
	scheduler:destroy()
	return seconds * 1000 / frames, ticks / frames
end

-- Each is spawned in a frame of its own, and few are due in any.
function scheduling.rarelyDue(bt, agents: number): (number, number)
	local scheduler, root = bt.scheduler({ signal = false }), trees.ladder(bt)
	for agent = 1, agents do
		scheduler:run(root, work.newBoard(agent), nil, 60 / agents)
		scheduler:step((1 + agent % 7 / 100) / 60)
	end
	return timeSteps(scheduler, 20_000)
end

function scheduling.overBudget(bt, agents: number): (number, number)
	local scheduler, root = bt.scheduler({ signal = false, budget = 0.002 }), trees.guard(bt)
	for agent = 1, agents do
		scheduler:run(root, work.newBoard(agent), nil, 30)
	end
	return timeSteps(scheduler, 200)
end

return scheduling
