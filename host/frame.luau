-- One frame, in the engine's order.
local animation = require("./world/animation")
local game = require("./engine/game")
local humanoids = require("./world/humanoid")
local instance = require("./engine/instance")
local pathfinding = require("./world/pathfinding")
local players = require("./world/players")
local threads = require("./engine/threads")
require("./engine/basics")

local runService = game.service("RunService")

local function fire(event: string, ...: number)
	instance.fire(runService, event, ...)
	threads.runDeferred()
end

return function(dt: number)
	threads.runDeferred()
	threads.now += dt
	animation.step(dt)
	fire("PreSimulation", dt)
	fire("Stepped", threads.now, dt)
	humanoids.step(dt)
	pathfinding.step()
	players.step()
	fire("PostSimulation", dt)
	threads.wakeSleepers()
	threads.runDeferred()
	fire("Heartbeat", dt)
end
