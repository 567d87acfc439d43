-- The Workspace itself, and the height below which things are removed.
local assemblies = require("./assemblies")
local errors = require("../engine/errors")
local game = require("../engine/game")
local instance = require("../engine/instance")
local kinds = require("../engine/kinds")
local space = require("./space")
local threads = require("../engine/threads")
local tree = require("../engine/tree")

type Record = instance.Record

local workspace = {}
local fallen: { Record } = {}

local function now(): number
	return threads.now
end

instance.define("Workspace", {
	getters = {
		DistributedGameTime = now,
		Terrain = function(record: Record): Terrain?
			return record.object:FindFirstChildOfClass("Terrain")
		end,
	},
	methods = {
		GetServerTimeNow = threads.unixTime,
		GetRealPhysicsFPS = function(): number
			return 60
		end,
		BulkMoveTo = function(_, parts: { BasePart }, frames: { CFrame })
			if #kinds.expect(parts, "table", "the parts") ~= #kinds.expect(frames, "table", "the CFrames") then
				errors.raise(`BulkMoveTo was given {#parts} parts and {#frames} CFrames`)
			end
			for index, part in parts do
				part.CFrame = frames[index]
			end
		end,
	},
})

-- Gives the Workspace what every place has, unless its file did.
function workspace.complete()
	local record = game.service("Workspace")
	if not record.object.Terrain then
		tree.add(record, "Terrain")
	end
	record.values.CurrentCamera = record.values.CurrentCamera or tree.add(record, "Camera").object
end

local function hasFallen(part: Record): boolean
	local lowest = instance.get(game.service("Workspace"), "FallenPartsDestroyHeight")
	return part.assembly ~= nil and not part.assembly.isAnchored and assemblies.frameOf(part).origin.y < lowest
end

local function noteIfFallen(part: Record)
	table.insert(fallen, if hasFallen(part) then part else nil)
end

table.insert(space.onPartChanged, noteIfFallen)
table.insert(space.onRigChanged, function(rig: assemblies.Rig)
	noteIfFallen(rig.root)
end)

-- A part that has fallen is parented to nil with its assembly, and so is each Model that it was the last part of.
function workspace.removeFallen()
	space.refresh()
	for _, first in fallen do
		for _, record in if assemblies.of(first) and hasFallen(first) then first.assembly.parts else {} do
			repeat
				local parent = record.parent
				tree.setParent(record, nil)
				record = parent
			until not record or record.class.name ~= "Model" or record.object:FindFirstChildWhichIsA("BasePart", true)
		end
	end
	table.clear(fallen)
end

return workspace
