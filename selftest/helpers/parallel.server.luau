-- Steps a scheduler in parallel, as docs/crowds.md says to, and notes on its Actor what worked.
local actor = script.Parent
local bt = require(actor.Canopy)

local scheduler = bt.scheduler({ signal = false })
local thread: thread?
local sleep = bt.task(function()
	thread = coroutine.running()
	task.wait(9)
end)
scheduler:run(sleep:timeout(0.1):limit(1), {})

local removed = Instance.new("Model", workspace)
local context = scheduler:run(bt.wait(9), {}, removed)
game:GetService("RunService").Heartbeat:ConnectParallel(function(dt: number)
	scheduler:step(dt)
end)
removed.Parent = nil

task.wait(0.5)
actor:SetAttribute("CancelledTask", thread ~= nil and coroutine.status(thread) == "dead")
actor:SetAttribute("EndedWithAgent", not context:isRunning())
