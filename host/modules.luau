-- Runs scripts, each as its own chunk so that errors name its file.
local errors = require("./engine/errors")
local game = require("./engine/game")
local instance = require("./engine/instance")
local threads = require("./engine/threads")

type Record = instance.Record

export type Loader = {
	read: (file: string) -> string,
	compile: (source: string, name: string) -> (...unknown) -> ...unknown,
	decodeJson: (text: string) -> unknown,
}

local function resolve(from: Record, path: string): Record
	local record: Record? = from.parent
	for step in string.gmatch(path, "[^/]+") do
		record = if step == "@self"
			then from
			elseif step == "@game" then game.root
			elseif step == "." then record
			elseif step == ".." then record and record.parent
			else record and instance.findChild(record, step)
	end
	return record or errors.raise(`require("{path}") found no module`)
end

return function(loader: Loader, globals: { [string]: unknown })
	-- `onLoaded` is told of each module that has returned.
	local modules = { onLoaded = function(_: Record) end }

	function modules.run(record: Record): ...unknown
		if record.returns then
			return record.returns()
		end
		local file = record.file or errors.notSimulated("A script that has no file")
		local source = loader.read(file)
		if string.match(file, "%.json$") then
			local ok, decoded = pcall(loader.decodeJson, source)
			return if ok then decoded else error(`{file} is not valid JSON`, 0)
		end

		local function require(target: Instance | string): unknown
			return modules.require(
				if type(target) == "string" then resolve(record, target) else instance.recordOf(target)
			)
		end
		-- The engine's globals are passed as locals, because a changed environment turns off Luau's fast paths.
		local names, values = { "script", "require" }, { record.object, require }
		for name, value in globals do
			if string.find(source, name, 1, true) then
				table.insert(names, name)
				table.insert(values, value)
			end
		end
		-- Directives such as --!native count only before the first token.
		local start = 1
		while string.match(source, "^%-%-![^\n]*\n", start) do
			start = string.find(source, "\n", start, true) + 1
		end
		local chunk =
			`{string.sub(source, 1, start - 1)}local {table.concat(names, ", ")} = ...; {string.sub(source, start)}`
		return loader.compile(chunk, file)(table.unpack(values))
	end

	function modules.require(record: Record): unknown
		if record.class.name ~= "ModuleScript" then
			errors.raise(
				`{record.object:GetFullName()} is a {record.class.name}, and only a ModuleScript can be required`
			)
		elseif record.loadingOn == coroutine.running() then
			errors.raise(`{record.object:GetFullName()} was required recursively`)
		end
		while record.loadingOn and coroutine.status(record.loadingOn) ~= "dead" do
			threads.task.wait()
		end
		if not record.results then
			record.loadingOn = coroutine.running()
			local results = table.pack(xpcall(modules.run, debug.traceback, record))
			record.loadingOn = nil
			if not results[1] then
				error(results[2], 0)
			elseif results.n ~= 2 then
				errors.raise(`{record.file} did not return exactly one value, as a module must`)
			end
			record.results = results
			modules.onLoaded(record)
		end
		return record.results[2]
	end

	return modules
end
