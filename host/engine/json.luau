-- HttpService:JSONEncode, by Roblox's rules: a table is a list if it has a first item or nothing at all.
local errors = require("./errors")
local kinds = require("./kinds")

local function escape(character: string): string
	return string.format("\\u%04x", string.byte(character))
end

local function encode(value: unknown, enclosing: { [unknown]: boolean }): string
	local kind = kinds.typeof(value)
	if kind == "string" then
		if not utf8.len(value) then
			errors.raise("Can't convert to JSON")
		end
		return `"{string.gsub(value, '[%c"\\]', escape)}"`
	elseif kind == "number" or kind == "boolean" then
		return tostring(value)
	elseif kind ~= "table" then
		return "null"
	elseif enclosing[value] then
		errors.raise("tables cannot be cyclic")
	end

	enclosing[value] = true
	local parts, isList = {}, value[1] ~= nil or next(value) == nil
	if isList then
		for index, item in ipairs(value) do
			parts[index] = encode(item, enclosing)
		end
	else
		for key, member in pairs(value) do
			table.insert(parts, `{encode(tostring(key), enclosing)}:{encode(member, enclosing)}`)
		end
	end
	enclosing[value] = nil
	return string.format(if isList then "[%s]" else "{%s}", table.concat(parts, ","))
end

return function(value: unknown): string
	return encode(value, {})
end
