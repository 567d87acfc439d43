-- The enums that the simulated members take or give.
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")

local VALUES = {
	HumanoidRigType = { R6 = 0, R15 = 1 },
	HumanoidStateType = { Freefall = 5, Running = 8, Dead = 15 },
	Material = { Plastic = 256, Air = 1792 },
	PathStatus = { Success = 0, NoPath = 5 },
	PathWaypointAction = { Walk = 0, Jump = 1, Custom = 2 },
	RaycastFilterType = { Exclude = 0, Include = 1 },
}

local ITEM = kinds.define("EnumItem")
function ITEM.__tostring(item: { path: string }): string
	return item.path
end

local enums = {}
for enumName, values in VALUES do
	local items = {}
	for name, value in values do
		items[name] = table.freeze(setmetatable({ Name = name, Value = value, path = `Enum.{enumName}.{name}` }, ITEM))
	end
	enums[enumName] = errors.strict(`Enum.{enumName}`, items)
end

return errors.strict("Enum", enums)
