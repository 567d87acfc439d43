-- `typeof`, for the engine's values. They are tables and userdata here, known by their metatables.
local errors = require("./errors")

local kinds = {}

-- The key under which a metatable holds the name of its kind.
kinds.NAME = table.freeze({})

function kinds.typeof(value: unknown): string
	local basic = type(value)
	local metatable = (basic == "table" or basic == "userdata") and getmetatable(value)
	return type(metatable) == "table" and rawget(metatable, kinds.NAME) or basic
end

function kinds.expect<T>(value: T, kind: string, what: string): T
	if kinds.typeof(value) ~= kind then
		errors.raise(`{what} must be a {kind}, got {kinds.typeof(value)}`)
	end
	return value
end

type Members = { [string]: (...never) -> ...unknown }

-- The metatable of a datatype. `getters` are its computed properties.
function kinds.define(name: string, getters: Members?, methods: Members?)
	return {
		[kinds.NAME] = name,
		__index = function(value: never, key: string): unknown
			local getter = getters and getters[key]
			if getter then
				return getter(value)
			end
			return methods and methods[key] or errors.notSimulated(`{name}.{key}`)
		end,
	}
end

return kinds
