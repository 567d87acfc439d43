-- Parts and Models, and which parts are in the Workspace.
local cframe = require("../datatypes/cframe")
local errors = require("../engine/errors")
local game = require("../engine/game")
local instance = require("../engine/instance")
local kinds = require("../engine/kinds")
local tags = require("../engine/tags")
local vector3 = require("../datatypes/vector3")

type Record = instance.Record

local parts = {
	-- In the order that they came, so that every run is the same.
	inWorkspace = {} :: { Record },
	-- Rises when an anchored part comes, goes or changes.
	sceneryVersion = 0,
}

function parts.isInWorkspace(record: Record): boolean
	return instance.isWithin(record.parent, game.service("Workspace"))
end

function parts.frameOf(part: Record): CFrame
	return part.values.CFrame or cframe.identity
end

-- Keeps `list` to the records that are in the Workspace. Returns whether it changed.
function parts.trackPresence(record: Record, list: { Record }): boolean
	tags.onMoved(record)
	local isPresent = parts.isInWorkspace(record)
	if isPresent == (record.isPresent == true) then
		return false
	elseif isPresent then
		table.insert(list, record)
	else
		table.remove(list, table.find(list, record))
	end
	record.isPresent = isPresent
	return true
end

-- Moves every part in `record` as `from` would have to move to reach `to`.
function parts.carry(record: Record, from: CFrame, to: CFrame, place: (Record, CFrame) -> ())
	for _, member in instance.subtree(record) do
		if member.class.ancestry.BasePart then
			local frame = parts.frameOf(member)
			place(member, if frame == from then to else to * from:ToObjectSpace(frame))
		end
	end
end

local function teleport(part: Record, frame: CFrame)
	part.wasTeleported = true
	instance.set(part, "CFrame", frame)
end

-- The parts of a rig follow its root, as if they were welded to it.
local function setFrame(part: Record, frame: CFrame)
	local isRoot = part.values.Name == "HumanoidRootPart" and part.isPresent and part.parent.class.name == "Model"
	parts.carry(if isRoot then part.parent else part, parts.frameOf(part), frame, teleport)
end

local function pivotOf(record: Record): CFrame
	local primary = if record.class.ancestry.BasePart then record.object else record.values.PrimaryPart
	if primary then
		return primary.CFrame
	end
	local sum, count = vector3.zero, 0
	for _, member in instance.subtree(record) do
		if member.class.ancestry.BasePart then
			sum, count = sum + parts.frameOf(member).Position, count + 1
		end
	end
	return cframe.new(sum / math.max(count, 1))
end

local function whyNotOwnable(part: Record): string?
	if not part.isPresent then
		return "Can only call Network Ownership API on a part that is descendant of Workspace"
	end
	return if part.values.Anchored then "Network Ownership API cannot be called on Anchored parts" else nil
end

instance.define("PVInstance", {
	methods = {
		GetPivot = pivotOf,
		PivotTo = function(record: Record, frame: CFrame)
			parts.carry(record, pivotOf(record), kinds.expect(frame, "CFrame", "the pivot"), teleport)
		end,
	},
})
instance.define(
	"Model",
	{ extends = "PVInstance", isCreatable = true, properties = { PrimaryPart = instance.REFERENCE } }
)

instance.define("BasePart", {
	extends = "PVInstance",
	properties = {
		CFrame = cframe.identity,
		Size = vector3.new(4, 1.2, 2),
		Anchored = false,
		CanCollide = true,
		CanQuery = true,
		Transparency = 0,
	},
	getters = {
		Position = function(part: Record): Vector3
			return parts.frameOf(part).Position
		end,
	},
	setters = {
		CFrame = setFrame,
		Position = function(part: Record, position: Vector3)
			setFrame(part, parts.frameOf(part).Rotation + position)
		end,
	},
	methods = {
		CanSetNetworkOwnership = function(part: Record): (boolean, string?)
			return whyNotOwnable(part) == nil, whyNotOwnable(part)
		end,
		SetNetworkOwner = function(part: Record)
			part.hasChosenOwner = if whyNotOwnable(part) then errors.raise(whyNotOwnable(part)) else true
		end,
		GetNetworkOwnershipAuto = function(part: Record): boolean
			return not part.hasChosenOwner
		end,
	},
	onMoved = function(part: Record)
		if parts.trackPresence(part, parts.inWorkspace) then
			part.hasChosenOwner = nil
			parts.sceneryVersion += if part.values.Anchored then 1 else 0
		end
	end,
	onChanged = function(part: Record, property: string)
		if part.isPresent and (part.values.Anchored or property == "Anchored") then
			parts.sceneryVersion += 1
		end
	end,
})
instance.define("Part", { extends = "BasePart", isCreatable = true })
instance.define("SpawnLocation", { extends = "Part", isCreatable = true })

return parts
