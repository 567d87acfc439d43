-- The DataModel and its services.
local classes = require("./classes")
local errors = require("./errors")
local instance = require("./instance")
local threads = require("./threads")
local tree = require("./tree")

type Record = instance.Record

local game = { warn = print, root = nil :: Record }
local services: { [string]: Record } = {}
local closers: { () -> () } = {}

function game.service(name: string): Record
	if not services[name] then
		local class = classes.find(name)
		if not (class and class.isService) then
			errors.raise(`'{name}' is not a valid Service name`)
		end
		services[name] = tree.add(game.root, name)
	end
	return services[name]
end

-- Starts what was bound to the game's close. Returns whether any of that is still running.
function game.close(): () -> boolean
	local running = {}
	for index, closer in closers do
		running[index] = threads.task.spawn(closer)
	end
	table.clear(closers)
	return function()
		while #running > 0 and coroutine.status(running[#running]) == "dead" do
			table.remove(running)
		end
		return #running > 0
	end
end

instance.define("DataModel", {
	getters = {
		Workspace = function(): Instance
			return game.service("Workspace").object
		end,
		RunService = function(): Instance
			return game.service("RunService").object
		end,
	},
	methods = {
		GetService = function(_, name: string): Instance
			return game.service(name).object
		end,
		FindService = function(_, name: string): Instance?
			return services[name] and services[name].object
		end,
		BindToClose = function(_, closer: () -> ())
			table.insert(closers, closer)
		end,
		IsLoaded = function(): boolean
			return true
		end,
	},
})

-- The services that scripts reach as children of `game`, without GetService.
local USUAL_SERVICES =
	"Workspace Players Lighting ReplicatedFirst ReplicatedStorage ServerScriptService ServerStorage StarterGui StarterPack StarterPlayer SoundService Teams Debris"

function game.open()
	game.root = instance.create("DataModel", "Game")
	game.root.isInGame = true
	for name in string.gmatch(USUAL_SERVICES, "%w+") do
		game.service(name)
	end
end

return game
