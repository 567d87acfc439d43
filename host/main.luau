-- Builds a game, starts its script or its spec, and runs frames until that ends.
local basics = require("./engine/basics")
local controls = require("./controls")
local createGlobals = require("./globals")
local createModules = require("./modules")
local encodeJson = require("./engine/json")
local game = require("./engine/game")
local instance = require("./engine/instance")
local mount = require("./mount")
local players = require("./world/players")
local runFrame = require("./frame")
local runSpec = require("./spec")
local signals = require("./engine/signal")
local threads = require("./engine/threads")

-- What differs between luau-web and Lune.
export type Platform = createModules.Loader & {
	send: (kind: string, text: string) -> (),
	request: ((basics.Request) -> basics.Response)?,
	afterFrame: (() -> ())?,
	hasSmallHeap: boolean?,
}

-- See cli/job.ts.
export type Job = {
	services: { mount.Item },
	entry: { string },
	testEz: mount.Item?,
	seconds: number,
	players: number,
	immediateSignals: boolean?,
	traces: boolean?,
	args: { string }?,
	realTime: boolean?,
}

local FRAME, PULSE_SECONDS, CLOSING_SECONDS = 1 / 60, 0.1, 30

local function connectOutput(platform: Platform, job: Job): { [string]: unknown }
	local send = platform.send
	function threads.onError(message: string)
		if job.testEz then
			table.insert(controls.errors, message)
		else
			send("error", message)
		end
	end
	function game.warn(message: string)
		if controls.holdsWarnings then
			table.insert(controls.warnings, message)
		else
			send("warning", message)
		end
	end
	return createGlobals({
		warn = game.warn,
		print = function(text: string)
			if not controls.muted then
				send("print", text)
			end
		end,
		profile = function(label: string)
			controls.labels[if label == "end" then 2 else 1] = label
		end,
	})
end

-- Calls `visit` for each copy of Canopy that is loaded, with a function that requires a module inside it.
local function forEachCopy(modules, visit: (requireInside: (...string) -> { [string]: never }) -> ())
	function modules.onLoaded(record: instance.Record)
		local folder = instance.findChild(record, "debug")
		if folder and instance.findChild(folder, "send") and instance.findChild(record, "api") then
			visit(function(...: string)
				local module = record
				for _, name in { ... } do
					module = instance.findChild(module, name)
				end
				return modules.require(module)
			end)
		end
	end
end

local function callEach(callbacks: { () -> () })
	for _, callback in callbacks do
		callback()
	end
end

return function(platform: Platform, job: Job)
	local send = platform.send
	local globals = connectOutput(platform, job)
	local lastPulse = 0
	function controls.frame(dt: number)
		runFrame(dt)
		if platform.afterFrame then
			platform.afterFrame()
		end
		-- Tells the command that the game is not stuck.
		if os.clock() - lastPulse > PULSE_SECONDS then
			lastPulse = os.clock()
			send("pulse", "")
		end
	end
	controls.args, controls.hasSmallHeap, globals._G.host = job.args or {}, platform.hasSmallHeap, controls
	basics.decodeJson, basics.request = platform.decodeJson, platform.request
	signals.areDeferred = not job.immediateSignals
	math.randomseed(1)
	local gameOs = globals.os
	if job.realTime then
		globals.os, globals.typeof, globals.debug = nil, nil, nil
	end

	local modules, leftOut = createModules(platform, globals), {}
	-- For benchmarks: another copy of a library, whose os.clock is the game's although the job's is real.
	function controls.requireOnGameClock(object: Instance): unknown
		globals.os = gameOs
		local library = modules.require(instance.recordOf(object:Clone()))
		globals.os = nil
		return library
	end
	function controls.runScript(object: Instance)
		threads.task.spawn(modules.run, instance.recordOf(object))
	end
	for _, name in { "ReplicatedStorage", "ServerScriptService", "ServerStorage" } do
		game.service(name)
	end
	for _, service in job.services do
		mount(game.root, service, platform.read, leftOut)
	end
	for _, what in leftOut do
		send("leftOut", what)
	end
	local traceFlushes, errorResets = {}, {}
	forEachCopy(modules, function(requireInside)
		table.insert(errorResets, requireInside("agent", "repeats").forgetErrors)
		if job.traces then
			local flush = requireInside("debug", "send", "tap").tapEveryContext(os.clock, function(trace: unknown)
				send("trace", encodeJson(trace))
			end)
			table.insert(traceFlushes, flush)
		end
	end)
	local entry = game.root
	for _, name in job.entry do
		entry = instance.findChild(entry, name)
	end

	local thread = threads.task.spawn(function()
		if job.testEz then
			local outside = instance.create("Folder")
			mount(outside, job.testEz, platform.read, {})
			runSpec(modules.require(outside.children[1]), entry, modules.require, send, function()
				callEach(errorResets)
			end)
		else
			modules.run(entry)
		end
	end)
	local frames = 0
	while coroutine.status(thread) ~= "dead" do
		if frames * FRAME >= job.seconds then
			callEach(traceFlushes)
			send("overtime", debug.traceback(thread))
			return
		end
		for _ = 1, if frames == 0 then job.players else 0 do
			players.join()
		end
		frames += 1
		controls.frame(FRAME)
	end
	threads.runDeferred()
	local closedAt, isClosing = threads.now, game.close()
	while isClosing() and threads.now - closedAt < CLOSING_SECONDS do
		controls.frame(FRAME)
	end
	callEach(traceFlushes)
	for _, message in controls.errors do
		send("error", message)
	end
	if frames == 0 and #instance.signalOf(game.service("RunService"), "Heartbeat").connections > 0 then
		send("noFrames", "")
	end
end
