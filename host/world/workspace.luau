-- The Workspace itself, and the height below which things are removed.
local assemblies = require("./assemblies")
local errors = require("../engine/errors")
local game = require("../engine/game")
local humanoids = require("./humanoid")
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

local hasExploded = false

instance.define("Explosion", {
	onMoved = function(explosion: Record)
		if explosion.isInWorkspace and not hasExploded then
			hasExploded = true
			game.warn("An Explosion is not simulated: it breaks, moves and kills nothing in the headless world.")
		end
	end,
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

-- This comes before the removal, since Died fires only in the Workspace.
local function killRigs(assembly: assemblies.Assembly)
	for _, item in assembly.indexed do
		if item.isRig then
			instance.assign(item.humanoid, "Health", 0)
			humanoids.dieIfDue(item.humanoid)
		end
	end
end

-- A part that has fallen is parented to nil with its assembly, and so is each Model that it was the last part of.
function workspace.removeFallen()
	space.refresh()
	for _, first in fallen do
		local assembly = assemblies.of(first)
		if not hasFallen(first) then
			continue
		end
		killRigs(assembly)
		for _, record in assembly.parts do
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
