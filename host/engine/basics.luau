-- The classes and services that have nothing to do with space: containers, values, RunService and HttpService.
local encodeJson = require("./json")
local errors = require("./errors")
local instance = require("./instance")
local vector3 = require("../datatypes/vector3")
require("./tags")

export type Request = { Url: string, Method: string, Headers: { [string]: string }, Body: string }
export type Response = { Success: boolean, StatusCode: number, Body: string }

-- Filled in by whoever starts the host.
local basics = {} :: { decodeJson: (string) -> unknown, request: ((Request) -> Response)? }

local function constant(value: unknown): () -> unknown
	return function()
		return value
	end
end

for _, className in { "Folder", "Configuration", "ModuleScript", "Script", "LocalScript" } do
	instance.define(className, { isCreatable = true })
end

instance.define("ValueBase", {
	onChanged = function(record: instance.Record, property: string)
		if property == "Value" then
			instance.fire(record, "Changed", instance.get(record, property))
		end
	end,
})
local VALUES = { Bool = false, Int = 0, Number = 0, String = "", Vector3 = vector3.zero, Object = instance.REFERENCE }
for prefix, default in VALUES do
	instance.define(`{prefix}Value`, { extends = "ValueBase", isCreatable = true, properties = { Value = default } })
end
instance.define("IntValue", {
	setters = {
		Value = function(record: instance.Record, value: number)
			instance.set(record, "Value", math.round(value))
		end,
	},
})

instance.define("BindableEvent", {
	isCreatable = true,
	events = { "Event" },
	methods = {
		Fire = function(record: instance.Record, ...: unknown)
			instance.fire(record, "Event", ...)
		end,
	},
})

instance.define("RunService", {
	events = { "PreSimulation", "Stepped", "PostSimulation", "Heartbeat" },
	methods = {
		IsRunning = constant(true),
		IsServer = constant(true),
		IsClient = constant(false),
		IsStudio = constant(false),
	},
})

local guids = 0
instance.define("HttpService", {
	methods = {
		JSONEncode = function(_, value: unknown): string
			return encodeJson(value)
		end,
		JSONDecode = function(_, text: string): unknown
			local ok, decoded = pcall(basics.decodeJson, text)
			return if ok then decoded else errors.raise("Can't parse JSON")
		end,
		GenerateGUID = function(_, wrapInBraces: boolean?): string
			guids += 1
			local guid = string.format("%08X-0000-4000-8000-%012X", os.time(), guids)
			return if wrapInBraces == false then guid else `\{{guid}}`
		end,
		RequestAsync = function(_, request: Request): Response
			return (basics.request or errors.raise("Http requests are not enabled. Enable via game settings"))(request)
		end,
	},
})

return basics
