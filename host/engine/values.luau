-- The values of properties: decoding them from a job, their defaults, and the checks when a script sets one.
local datatypes = require("../datatypes/all")
local errors = require("./errors")
local kinds = require("./kinds")

local values = {}
local enum = datatypes.Enum

local function findItem(enumName: string, key: string | number): EnumItem?
	return if type(key) == "string" then enum[enumName]:FromName(key) else enum[enumName]:FromValue(key)
end

local CONSTRUCTORS = {
	Enum = findItem,
	List = function(...: unknown)
		return { ... }
	end,
	Infinity = function()
		return math.huge
	end,
}

-- Takes a `Value` of cli/job.ts, other than a Ref.
function values.decode(encoded: unknown): unknown
	if type(encoded) ~= "table" then
		return encoded
	end
	local parts = {}
	for index = 2, #encoded do
		parts[index - 1] = values.decode(encoded[index])
	end
	return (CONSTRUCTORS[encoded[1]] or datatypes[encoded[1]].new)(table.unpack(parts, 1, #encoded - 1))
end

-- What `typeof` calls the types that the reflection data has other names for.
local KINDS = {
	Bool = "boolean",
	Float32 = "number",
	Float64 = "number",
	Int32 = "number",
	Int64 = "number",
	String = "string",
	ContentId = "string",
	Ref = "Instance",
	OptionalCFrame = "CFrame",
}
local PRIMITIVE_DEFAULTS = { boolean = false, number = 0, string = "" }
local MAY_BE_NIL = { Ref = true, PhysicalProperties = true, OptionalCFrame = true }

-- For a property that the reflection data gives no default.
function values.defaultOf(propertyType: string): unknown
	local kind, enumName = KINDS[propertyType] or propertyType, string.match(propertyType, "^Enum%.(.*)")
	if enumName then
		return enum[enumName]:GetEnumItems()[1]
	elseif datatypes[kind] and not MAY_BE_NIL[propertyType] then
		return datatypes[kind].new()
	end
	return PRIMITIVE_DEFAULTS[kind]
end

-- What does not fit, such as infinity or NaN, overflows to the lowest integer.
local function toInteger(number: number, bits: number): number
	local rounded, limit = math.round(number), 2 ^ (bits - 1)
	return if math.abs(rounded) < limit then rounded else -limit
end

-- Converts as Roblox does when a property is set, or raises an error.
function values.convert(value: unknown, propertyType: string, key: string): unknown
	local kind, given = KINDS[propertyType] or propertyType, kinds.typeof(value)
	if kind == "number" then
		local number = tonumber(value) or kinds.expect(value, kind, key)
		if propertyType == "Float32" then
			return vector.create(number, 0, 0).x
		end
		return if propertyType == "Float64"
			then number
			else toInteger(number, if propertyType == "Int32" then 32 else 64)
	elseif kind == given or value == nil and MAY_BE_NIL[propertyType] then
		return value
	elseif kind == "string" and given == "number" then
		return tostring(value)
	end
	local enumName = string.match(propertyType, "^Enum%.(.*)")
	if not enumName then
		return kinds.expect(value, kind, key)
	end
	local item = if given == "string" or given == "number" then findItem(enumName, value) else value
	if kinds.typeof(item) ~= "EnumItem" or item.EnumType ~= enum[enumName] then
		errors.raise(`{key} must be an item of {propertyType}, got {value}`)
	end
	return item
end

type Convert = (unknown) -> unknown

local function copy(value: unknown, convert: Convert?, enclosing: { [unknown]: boolean }): unknown
	if kinds.typeof(value) ~= "table" then
		return if convert then convert(value) else value
	elseif enclosing[value] then
		errors.raise("tables cannot be cyclic")
	end
	local copied = {}
	enclosing[value] = true
	if rawget(value, 1) ~= nil then
		for index, item in ipairs(value) do
			copied[index] = copy(item, convert, enclosing)
		end
	else
		for key, member in next, value do
			copied[tostring(key)] = copy(member, convert, enclosing)
		end
	end
	enclosing[value] = nil
	return copied
end

-- What is left of a value that has passed through the engine. A table loses its metatable. One that has a first item is a
-- list, and loses its other keys; the keys of any other become strings. `convert` is given all that is not a table.
function values.copy(value: unknown, convert: Convert?): unknown
	return copy(value, convert, {})
end

function values.copyAll(convert: Convert?, ...: unknown): ...unknown
	local all = table.pack(...)
	for index = 1, all.n do
		all[index] = values.copy(all[index], convert)
	end
	return table.unpack(all, 1, all.n)
end

return values
