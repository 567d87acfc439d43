-- Defines a datatype that is a few named values, and is equal to another that has the same ones.
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")

export type Datatype = {
	-- Takes the fields in their order.
	make: (...unknown) -> never,
	getters: { [string]: (never) -> unknown },
	methods: { [string]: (...never) -> ...unknown },
	metatable: { [string]: unknown },
	-- The global of its name. `new` starts out as `make`.
	library: { [string]: unknown },
}

local function areEqual(a: unknown, b: unknown): boolean
	if kinds.typeof(a) ~= "table" or kinds.typeof(b) ~= "table" then
		return a == b
	end
	for index = 1, math.max(#a, #b) do
		if a[index] ~= b[index] then
			return false
		end
	end
	return true
end

-- `defaults` gives the value of each field that is left out, by position.
return function(name: string, fields: { string }, defaults: { unknown }?): Datatype
	local getters, methods = {}, {}
	local metatable = kinds.define(name, getters, methods)

	local function make(...: unknown): never
		local made = {}
		for index, field in fields do
			local value, default = select(index, ...), defaults and defaults[index]
			if value == nil then
				value = default
			elseif default ~= nil then
				kinds.expect(value, kinds.typeof(default), `{name}'s {field}`)
			end
			made[field] = value
		end
		return table.freeze(setmetatable(made, metatable))
	end

	function metatable.__eq(a: never, b: never): boolean
		for _, field in fields do
			if not areEqual(rawget(a, field), rawget(b, field)) then
				return false
			end
		end
		return true
	end

	function metatable.__tostring(value: never): string
		local texts = {}
		for index, field in fields do
			texts[index] = tostring(rawget(value, field))
		end
		return table.concat(texts, ", ")
	end

	return {
		make = make,
		getters = getters,
		methods = methods,
		metatable = metatable,
		library = errors.strict(name, { new = make }),
	}
end
