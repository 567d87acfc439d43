-- The globals that a script gets, besides Luau's own.
local classes = require("./engine/classes")
local counts = require("./engine/counts")
local datatypes = require("./datatypes/all")
local errors = require("./engine/errors")
local game = require("./engine/game")
local instance = require("./engine/instance")
local kinds = require("./engine/kinds")
local threads = require("./engine/threads")
local tree = require("./engine/tree")

-- The old `wait`, `spawn` and `delay` run at 30 Hz.
local LEGACY_INTERVAL = 1 / 30

local function clock(): number
	return threads.now
end

-- The engine's own functions are C functions, so the host's pass for those.
local function describeFrame(subject: unknown, level: unknown, options: string?): ...unknown
	if type(subject) == "number" then
		return debug.info(subject + 1, level)
	elseif type(subject) == "function" then
		return debug.info(subject, level)
	end
	local found = table.pack(debug.info(subject, level + (if subject == coroutine.running() then 1 else 0), options))
	if string.sub(options, 1, 1) == "s" and string.find(found[1] or "", "canopy-host/", 1, true) == 1 then
		found[1] = "[C]"
	end
	return table.unpack(found, 1, found.n)
end

local function createInstance(className: string, parent: Instance?): Instance
	local class = classes.find(className)
	if not (class and class.isCreatable) then
		errors.raise(`Unable to create an Instance of type "{className}"`)
	elseif counts.isOn then
		counts.add("Instance.new")
	end
	return tree.add(parent and instance.recordOf(parent, "the parent"), className).object
end

-- A coroutine belongs to the script that made it, and ends with that script.
local function createCoroutine(body: (...unknown) -> ...unknown): thread
	return threads.create(body, threads.owners[coroutine.running()])
end

local function wrapCoroutine(body: (...unknown) -> ...unknown): (...unknown) -> ...unknown
	local owner = threads.owners[coroutine.running()]
	return coroutine.wrap(owner and function(...)
		threads.owners[coroutine.running()] = owner
		return body(...)
	end or body)
end

local function legacyDelay(seconds: number?, body: () -> ())
	threads.task.delay(math.max(seconds or 0, LEGACY_INTERVAL), body)
end

local function extended<T>(library: T, members: { [string]: unknown }): T
	local copy = table.clone(library)
	for name, member in members do
		copy[name] = member
	end
	return copy
end

local function joined(take: (string) -> ()): (...unknown) -> ()
	return function(...)
		local texts = {}
		for index = 1, select("#", ...) do
			texts[index] = tostring((select(index, ...)))
		end
		take(table.concat(texts, " "))
	end
end

type Output = { print: (string) -> (), warn: (string) -> (), profile: (string) -> () }

return function(output: Output): { [string]: unknown }
	return extended(datatypes, {
		_G = {},
		shared = {},
		game = game.root.object,
		Game = game.root.object,
		workspace = game.service("Workspace").object,
		Workspace = game.service("Workspace").object,
		Instance = errors.strict(
			"Instance",
			{ new = createInstance, fromExisting = errors.refused("Instance.fromExisting") }
		),
		task = threads.task,
		wait = function(seconds: number?): (number, number)
			return threads.task.wait(math.max(seconds or 0, LEGACY_INTERVAL)), threads.now
		end,
		spawn = function(body: () -> ())
			legacyDelay(0, body)
		end,
		delay = legacyDelay,
		type = kinds.type,
		typeof = kinds.typeof,
		print = joined(output.print),
		warn = joined(output.warn),
		tick = threads.unixTime,
		time = clock,
		elapsedTime = clock,
		coroutine = extended(coroutine, { create = createCoroutine, wrap = wrapCoroutine }),
		os = extended(os, {
			clock = clock,
			time = function(date: { [string]: number }?): number
				return if date then os.time(date) else datatypes.DateTime.now().UnixTimestamp
			end,
		}),
		debug = extended(debug, {
			info = describeFrame,
			profilebegin = output.profile,
			profileend = function()
				output.profile("end")
			end,
			setmemorycategory = function() end,
			resetmemorycategory = function() end,
		}),
	})
end
