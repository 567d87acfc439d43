-- Runs the source of a script or a module, each as its own chunk so that errors name its file.
local errors = require("./engine/errors")
local game = require("./engine/game")
local instance = require("./engine/instance")
local platform = require("./engine/platform")
local threads = require("./engine/threads")

type Record = instance.Record

local modules = {
	-- The engine's globals. A name that is not here is Luau's own.
	globals = {} :: { [string]: unknown },
	-- For benchmarks: no script gets an environment of its own.
	isAllFast = false,
	-- Is told of each module that has returned.
	onLoaded = function(_: Record) end,
}

instance.define("LuaSourceContainer", {
	onCloned = function(copy: Record, original: Record)
		copy.source, copy.returns = original.source, original.returns
	end,
})

local function resolve(from: Record, path: string): Record
	local record: Record? = from.parent
	for step, separator in string.gmatch(path, "([^/]+)(/?)") do
		record = if step == "@self"
			then from
			elseif step == "@game" then game.root
			elseif step == "." then record
			elseif step == ".." then record and record.parent
			else record and instance.findChild(record, step, if separator == "" then "ModuleScript" else nil)
	end
	return record or errors.raise(`require("{path}") found no module`)
end

-- An environment turns off Luau's fast paths and native code. So a script that cannot assign a global is instead made the
-- body of a function, and gets the engine's globals as upvalues. Its own 200 locals stay free.
local function compileWithUpvalues(file: string, own: { [string]: unknown }): () -> ...unknown
	local names, values = {}, {}
	for _, group in { modules.globals, own } do
		for name, value in group do
			table.insert(names, name)
			table.insert(values, value)
		end
	end
	return platform.compile(file, `local {table.concat(names, ", ")} = ...; return function(...) `, "\nend")(
		table.unpack(values)
	)
end

-- Luau's own globals. Asking for the table that holds them would turn off the host's fast paths.
local LUAU_GLOBALS = {
	assert = assert,
	bit32 = bit32,
	buffer = buffer,
	error = error,
	gcinfo = gcinfo,
	getfenv = getfenv,
	getmetatable = getmetatable,
	ipairs = ipairs,
	math = math,
	newproxy = newproxy,
	next = next,
	pairs = pairs,
	pcall = pcall,
	rawequal = rawequal,
	rawget = rawget,
	rawlen = rawlen,
	rawset = rawset,
	select = select,
	setfenv = setfenv,
	setmetatable = setmetatable,
	string = string,
	table = table,
	tonumber = tonumber,
	tostring = tostring,
	unpack = unpack,
	utf8 = utf8,
	vector = vector,
	xpcall = xpcall,
	_VERSION = "Luau",
	coroutine = coroutine,
	debug = debug,
	os = os,
	type = type,
	typeof = typeof,
}
setmetatable(modules.globals, { __index = LUAU_GLOBALS })

local function compileWithEnvironment(file: string, own: { [string]: unknown }): () -> ...unknown
	return setfenv(platform.compile(file, "", ""), setmetatable(own, { __index = modules.globals }))
end

function modules.run(record: Record): ...unknown
	local source = record.source
	if record.returns or not source then
		return if record.returns then record.returns() else nil
	end
	local own = { script = record.object }
	function own.require(target: Instance | string | number): unknown
		if type(target) == "number" then
			errors.notSimulated("Requiring an asset by its id")
		end
		return modules.require(if type(target) == "string" then resolve(record, target) else instance.recordOf(target))
	end
	-- TestEZ asks for a spec's environment, which would turn off the fast paths of all that share it.
	local isFast = (source.isCompiled or modules.isAllFast) and not string.match(record.values.Name, "%.spec$")
	return (if isFast then compileWithUpvalues else compileWithEnvironment)(source.file, own)()
end

function modules.require(record: Record): unknown
	local thread = coroutine.running()
	if record.class.name ~= "ModuleScript" then
		errors.raise(`{instance.getFullName(record)} is a {record.class.name}, and only a ModuleScript can be required`)
	elseif record.loadingOn == thread then
		errors.raise(`{instance.getFullName(record)} was required recursively`)
	end
	while record.loadingOn and coroutine.status(record.loadingOn) ~= "dead" do
		threads.task.wait()
	end
	if record.failure then
		error(record.failure, 0)
	elseif not record.results then
		-- What a module starts as it loads does not end with the script that required it first.
		local owner = threads.owners[thread]
		record.loadingOn, threads.owners[thread] = thread, nil
		local results = table.pack(xpcall(modules.run, debug.traceback, record))
		record.loadingOn, threads.owners[thread] = nil, owner
		if not results[1] then
			-- A module runs only once, so each later require fails in the same way.
			record.failure = results[2]
			error(results[2], 0)
		end
		record.results = results
		modules.onLoaded(record)
	end
	if record.results.n ~= 2 then
		errors.raise(
			`{if record.source then record.source.file else record.object} did not return exactly one value, as a module must`
		)
	end
	return record.results[2]
end

return modules
