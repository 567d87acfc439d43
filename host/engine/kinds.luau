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

-- `type`, as Roblox answers it for the datatypes that are tables here.
function kinds.type(value: unknown): string
	local basic = type(value)
	if basic ~= "table" then
		return basic
	end
	local kind = kinds.typeof(value)
	return if kind == "table" then kind elseif kind == "Vector3" then "vector" else "userdata"
end

function kinds.expect<T>(value: T, kind: string, what: string): T
	if kinds.typeof(value) ~= kind then
		local article = if string.find(kind, "^[AEIO]") then "an" else "a"
		errors.raise(`{what} must be {article} {kind}, got {kinds.typeof(value)}`)
	end
	return value
end

type Members = { [string]: (...never) -> ...unknown }

-- The metatable of a datatype. `getters` are its computed properties.
function kinds.define(name: string, getters: Members?, methods: Members?)
	local function find(value: never, key: string): unknown
		return if getters and getters[key] then getters[key](value) else methods and methods[key] or rawget(value, key)
	end
	return {
		[kinds.NAME] = name,
		__index = function(value: never, key: string): unknown
			local found = find(value, key)
			if found == nil and not (getters and getters[key]) then
				-- Roblox still takes the old spellings of members, such as `magnitude` and `connect`.
				found = find(value, (string.gsub(tostring(key), "^%l", string.upper)))
				return if found == nil then errors.notAMember(key, name) else found
			end
			return found
		end,
		__newindex = function(_, key: string)
			errors.raise(`{key} cannot be assigned to`)
		end,
	}
end

return kinds
