-- `typeof`, for the engine's values. They are tables, known by their metatables, and userdata.
local errors = require("./errors")

local kinds = {}

-- The key under which a metatable holds the name of its kind.
kinds.NAME = table.freeze({})

-- The kind of each userdata. On luau-web, asking one for its metatable is slow.
kinds.ofUserdata = setmetatable({}, { __mode = "k" }) :: { [unknown]: string }

function kinds.typeof(value: unknown): string
	local basic = type(value)
	if basic == "userdata" then
		return kinds.ofUserdata[value] or basic
	end
	local metatable = basic == "table" and getmetatable(value)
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
