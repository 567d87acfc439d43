-- RequiresNeck: a Humanoid dies when its head is parted from its torso, even for a moment. One that never had a neck lives.
local instance = require("../engine/instance")
local joints = require("./joints")
-- Its hooks must run before those here, since they tell a Model of its Humanoid.
require("./humanoid")

type Record = instance.Record

local TORSOS = { Torso = true, UpperTorso = true, HumanoidRootPart = true }

-- The head and the torso, if they are joined.
local function findJoinedParts(humanoid: Record): (Record?, Record?)
	local head = humanoid.isInWorkspace and humanoid.model and instance.findChild(humanoid.model, "Head", "BasePart")
	for _, joint in head and head.joints or {} do
		local other = joint.ends[if joint.ends[1] == head then 2 else 1]
		if other.parent == head.parent and TORSOS[other.values.Name] then
			return head, other
		end
	end
	return nil, nil
end

local function check(humanoid: Record)
	local hadNeck, head, torso = humanoid.hasNeck, findJoinedParts(humanoid)
	humanoid.hasNeck = head ~= nil
	if head then
		-- So that the Humanoid is still found once either has left its Model.
		head.neckOf, torso.neckOf = humanoid, humanoid
	elseif hadNeck and humanoid.isInWorkspace and instance.get(humanoid, "RequiresNeck") then
		instance.assign(humanoid, "Health", 0)
	end
end

local function checkPart(part: Record)
	if part.neckOf then
		check(part.neckOf)
	end
	if part.values.Name == "Head" and part.parent and part.parent.humanoid then
		check(part.parent.humanoid)
	end
end

table.insert(joints.onRejoined, checkPart)
instance.define("BasePart", { onMoved = checkPart })
instance.define("Humanoid", {
	onMoved = function(humanoid: Record)
		humanoid.hasNeck = false
		check(humanoid)
	end,
})

return nil
