-- The platform for Lune: lune run on-lune.luau INPUT. Each line that it prints is a message, as JSON.
local fs = require("@lune/fs")
local luau = require("@lune/luau")
local net = require("@lune/net")
local process = require("@lune/process")
local serde = require("@lune/serde")
local task = require("@lune/task")

-- Lune can wait for a file or a response only on its own threads, which the game's are not.
-- So the files come with the job, and requests are made between frames.
local input = serde.decode("json", fs.readFile(process.args[1]))
local requests: { () -> () } = {}
local platform = {}

function platform.read(file: string): string
	return input.files[file]
end

function platform.compile(source: string, name: string)
	local ok, bytecode = pcall(luau.compile, source, { optimizationLevel = 2, debugLevel = 1 })
	if not ok then
		error(`{name}:{string.match(tostring(bytecode), "%d+: [^\n]*") or bytecode}`, 0)
	end
	return luau.load(bytecode, { debugName = `={name}`, codegenEnabled = input.native == true })
end

function platform.decodeJson(text: string): unknown
	return serde.decode("json", text)
end

function platform.send(kind: string, text: string)
	local valid = if utf8.len(text) then text else string.gsub(text, "[\128-\255]", "?")
	print(serde.encode("json", { kind = kind, text = valid }))
end

if input.http then
	function platform.request(request)
		local thread = coroutine.running()
		table.insert(requests, function()
			local options =
				{ url = request.Url, method = request.Method, headers = request.Headers, body = request.Body }
			assert(coroutine.resume(thread, pcall(net.request, options)))
		end)
		local ok, response = coroutine.yield()
		assert(ok, tostring(response))
		return { Success = response.ok, StatusCode = response.statusCode, Body = response.body }
	end
	function platform.afterFrame()
		while #requests > 0 do
			table.remove(requests, 1)()
		end
		task.wait(1 / 60)
	end
end

platform.compile(platform.read("canopy-host/load.luau"), "canopy-host/load.luau")(platform, input.job)
process.exit(0)
