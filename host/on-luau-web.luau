-- The platform for luau-web, from the functions that cli/luau-web-worker.ts passes in.
local send, read, compile, jsonToLuau, jobText = ...

local platform = { read = read, hasSmallHeap = true }

function platform.compile(source: string, name: string)
	local chunk = compile(source, name)
	return if type(chunk) == "string" then error(chunk, 0) else chunk
end

function platform.decodeJson(text: string): unknown
	return platform.compile(jsonToLuau(text), "json")()
end

function platform.send(kind: string, text: string)
	-- luau-web's getmetatable writes debugging text for each userdata, which piles up until the line is ended.
	print()
	-- Only valid text reaches JavaScript whole.
	send(kind, if utf8.len(text) then text else (string.gsub(text, "[\128-\255]", "?")))
end

platform.compile(read("canopy-host/load.luau"), "canopy-host/load.luau")(platform, jobText)
