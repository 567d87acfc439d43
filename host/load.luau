-- Starts the host from its sources, on a VM that may have no `require` and no files.
local platform, job = ...

local loaded: { [string]: unknown } = { ["canopy-host/engine/platform.luau"] = platform }

local function load(path: string): unknown
	if loaded[path] == nil then
		local function require(relative: string): unknown
			local joined = `{string.match(path, "^(.*)/")}/{relative}.luau`
			return load((string.gsub(string.gsub(joined, "/%./", "/"), "[^/]+/%.%./", "")))
		end
		loaded[path] = platform.compile(path, "local require = ...; ", "")(require) or false
	end
	return loaded[path]
end

local ok, problem = xpcall(function()
	load("canopy-host/main.luau")(job)
end, debug.traceback)
if not ok then
	platform.send("error", problem)
end
platform.send("done", "")
