-- Tools. One is equipped while it is in a character that is in the Workspace, and is then welded to the right hand.
local instance = require("../engine/instance")
local transform = require("../datatypes/transform")
local tree = require("../engine/tree")
-- Its hooks must run before those here, since they tell a Model of its Humanoid.
require("./humanoid")

type Record = instance.Record

local POINTING_FORWARD = transform.fromEulerAngles(-math.pi / 2, 0, 0, "XYZ")

local function gripOf(hand: Record): CFrame
	-- An R6 arm's attachment is for accessories, and is not turned as a tool is.
	local attachment = hand.values.Name == "RightHand" and instance.findChild(hand, "RightGripAttachment", "Attachment")
	return if attachment
		then instance.get(attachment, "CFrame")
		else transform.movedTo(POINTING_FORWARD, vector.create(0, -instance.get(hand, "Size").Y / 2, 0))
end

local function weldToHand(tool: Record, character: Record, handle: Record): Record?
	local hand = instance.findChild(character, "RightHand", "BasePart")
		or instance.findChild(character, "Right Arm", "BasePart")
	if not hand then
		return nil
	end
	-- A character that was cloned or saved with its tool has the weld already.
	local weld = instance.findChild(hand, "RightGrip", "JointInstance")
	return if weld and weld.values.Part1 == handle.object
		then weld
		else tree.add(
			hand,
			"Weld",
			"RightGrip",
			{ C0 = gripOf(hand), C1 = instance.get(tool, "Grip"), Part0 = hand.object, Part1 = handle.object }
		)
end

local function update(tool: Record)
	local character = if tool.isInWorkspace and tool.parent.humanoid then tool.parent else nil
	local handle = character and instance.findChild(tool, "Handle", "BasePart")
	local holder = if handle or not instance.get(tool, "RequiresHandle") then character else nil
	local oldHolder, oldWeld = tool.heldBy, tool.weld
	if holder == oldHolder and handle == tool.handle then
		return
	end
	tool.heldBy, tool.handle, tool.weld = holder, handle, nil
	if oldWeld then
		tree.destroy(oldWeld)
	end
	if handle then
		handle.handleOf, tool.weld = tool, weldToHand(tool, character, handle)
	end
	if holder ~= oldHolder then
		instance.fire(tool, if oldHolder then "Unequipped" else "")
		instance.fire(tool, if holder then "Equipped" else "")
	end
end

local function fireIfUsable(event: string): (Record) -> ()
	return function(tool: Record)
		if tool.heldBy and instance.get(tool, "Enabled") then
			instance.fire(tool, event)
		end
	end
end

instance.define("Tool", {
	events = { "Equipped", "Unequipped", "Activated", "Deactivated" },
	methods = { Activate = fireIfUsable("Activated"), Deactivate = fireIfUsable("Deactivated") },
	onMoved = update,
	onChanged = function(tool: Record, property: string)
		if property == "Grip" and tool.weld then
			instance.set(tool.weld, "C1", instance.get(tool, property))
		end
		update(tool)
	end,
})

-- A Handle or a Humanoid may come after the Tool, or go before it.
instance.define("BasePart", {
	onMoved = function(part: Record)
		if part.handleOf then
			update(part.handleOf)
		end
		if part.parent and part.parent.class.isA.Tool then
			update(part.parent)
		end
	end,
})

instance.define("Humanoid", {
	onMoved = function(humanoid: Record)
		for _, tool in if humanoid.model then tree.findAll(humanoid.model, "Tool") else {} do
			update(tool)
		end
	end,
})

return nil
