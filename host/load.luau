-- Starts the host from its sources, on a VM that may have no `require` and no files.
local platform, jobText = ...

local loaded: { [string]: unknown } = {}

local function load(path: string): unknown
	if loaded[path] == nil then
		local function require(relative: string): unknown
			local joined = `{string.match(path, "^(.*)/")}/{relative}.luau`
			return load((string.gsub(string.gsub(joined, "/%./", "/"), "[^/]+/%.%./", "")))
		end
		loaded[path] = platform.compile(`local require = ...; {platform.read(path)}`, path)(require)
	end
	return loaded[path]
end

local ok, problem = xpcall(function()
	load("canopy-host/main.luau")(platform, platform.decodeJson(jobText))
end, debug.traceback)
if not ok then
	platform.send("error", problem)
end
platform.send("done", "")
