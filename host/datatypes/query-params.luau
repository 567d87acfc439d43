-- RaycastParams and OverlapParams. Unlike other datatypes, they can be changed.
local enum = require("./enum")
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")

local OPTIONAL_LISTS = { ExcludeInstances = true, IncludeInstances = true }

-- A list goes in and out as a copy, so changing the script's table afterwards changes nothing.
local function copyIfList(value: unknown): unknown
	return if kinds.typeof(value) == "table" then table.clone(value) else value
end

local function addToFilter(params: RaycastParams, added: Instance | { Instance })
	local list, others = params.fields.FilterDescendantsInstances, if type(added) == "table" then added else { added }
	table.move(others, 1, #others, #list + 1, list)
end

local function define(name: string, ownFields: { [string]: unknown })
	local metatable = kinds.define(name)

	function metatable.__index(params: RaycastParams, key: string): unknown
		if params.fields[key] == nil and not OPTIONAL_LISTS[key] then
			return if key == "AddToFilter" then addToFilter else errors.notAMember(key, name)
		end
		return copyIfList(params.fields[key])
	end

	function metatable.__newindex(params: RaycastParams, key: string, value: unknown)
		if value ~= nil or not OPTIONAL_LISTS[key] then
			kinds.expect(value, if OPTIONAL_LISTS[key] then "table" else kinds.typeof(params[key]), key)
		end
		params.fields[key] = copyIfList(value)
	end

	return errors.strict(name, {
		new = function(): RaycastParams
			local fields = table.clone(ownFields)
			fields.FilterDescendantsInstances, fields.FilterType = {}, enum.RaycastFilterType.Exclude
			fields.CollisionGroup, fields.RespectCanCollide, fields.BruteForceAllSlow = "Default", false, false
			return setmetatable({ fields = fields }, metatable)
		end,
	})
end

return {
	RaycastParams = define("RaycastParams", { IgnoreWater = false }),
	OverlapParams = define("OverlapParams", { MaxParts = 0, Tolerance = 0 }),
}
