-- Every Enum, each made from the reflection data when it is first used.
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")
local platform = require("../engine/platform")

local ITEM = kinds.define("EnumItem", nil, {
	IsA = function(item: EnumItem, name: string): boolean
		return tostring(item.EnumType) == name
	end,
})
function ITEM.__tostring(item: EnumItem): string
	return `Enum.{item.EnumType}.{item.Name}`
end

-- Old names of items that scripts still use.
local OLD_NAMES = { RaycastFilterType = { Blacklist = "Exclude", Whitelist = "Include" } }

local function createEnum(name: string, values: { [string]: number }): Enum
	local enum, list, byValue = {}, {}, {}
	for itemName, value in values do
		enum[itemName] = table.freeze(setmetatable({ Name = itemName, Value = value, EnumType = enum }, ITEM))
		table.insert(list, enum[itemName])
	end
	table.sort(list, function(a, b)
		return if a.Value == b.Value then a.Name < b.Name else a.Value < b.Value
	end)
	for _, item in list do
		byValue[item.Value] = byValue[item.Value] or item
	end
	for old, current in OLD_NAMES[name] or {} do
		enum[old] = enum[current]
	end

	local metatable = kinds.define(`Enum.{name}`, nil, {
		GetEnumItems = function(): { EnumItem }
			return table.clone(list)
		end,
		FromName = function(_, itemName: string): EnumItem?
			return rawget(enum, itemName)
		end,
		FromValue = function(_, value: number): EnumItem?
			return byValue[value]
		end,
	})
	metatable[kinds.NAME] = "Enum"
	function metatable.__tostring(): string
		return name
	end
	return table.freeze(setmetatable(enum, metatable))
end

local enums = {}

function enums.GetEnums(): { Enum }
	local all = {}
	for index, name in platform.readJson("canopy-host/reflection/enums.json") do
		all[index] = enums[name]
	end
	return all
end

return setmetatable(enums, {
	[kinds.NAME] = "Enums",
	__index = function(_, name: string): Enum
		local values = platform.readJson(`canopy-host/reflection/enum/{name}.json`) or errors.notAMember(name, '"Enum"')
		enums[name] = createEnum(name, values)
		return enums[name]
	end,
	__tostring = function(): string
		return "Enums"
	end,
})
