-- Assemblies: parts in the Workspace that are joined, and so move as one. Only the root's CFrame is kept up to date as
-- one moves. The others' are worked out when they are asked for, since a crowd has thousands of limbs.
local instance = require("../engine/instance")
local transform = require("../datatypes/transform")
local tree = require("../engine/tree")

type Record = instance.Record
type Transform = transform.Transform

-- A Model with a Humanoid and a HumanoidRootPart. `parts` are those in the Model that move with its root.
export type Rig = {
	humanoid: Record,
	root: Record,
	parts: { Record },
	assembly: Assembly,
	isRig: true,
	[string]: unknown,
}
-- `indexed` has its rigs, and each part that is in none of them.
export type Assembly = { root: Record, parts: { Record }, indexed: { Record | Rig }, isAnchored: boolean, pass: number }

local assemblies = {
	-- The parts and rigs that have come, gone, moved or changed, for space.luau to take.
	changed = {} :: { Record | Rig },
}
-- The parts that need an assembly to be built, or to be forgotten.
local pending: { Record } = {}
local passes = 0

local function markChanged(item: Record | Rig)
	if not item.isChanged then
		item.isChanged = true
		table.insert(assemblies.changed, item)
	end
end

local function currentFrame(part: Record): Transform
	local assembly = part.assembly
	if assembly and part.offset and not rawequal(part.rootFrame, assembly.root.values.CFrame) then
		part.rootFrame = assembly.root.values.CFrame
		part.values.CFrame = transform.compose(part.rootFrame, part.offset)
	end
	return part.values.CFrame or transform.IDENTITY
end

-- To be called when anything has changed that decides the part's assembly or its shape.
function assemblies.invalidate(part: Record)
	local assembly = part.assembly
	if not assembly then
		table.insert(pending, if part.isInWorkspace then part else nil)
		return
	end
	for _, member in assembly.parts do
		currentFrame(member)
		member.assembly, member.offset, member.rig = nil, nil, nil
		table.insert(pending, member)
	end
	for _, item in assembly.indexed do
		if item.isRig then
			item.humanoid.rig = nil
		end
		markChanged(item)
	end
end

function assemblies.rootPartOf(humanoid: Record): Record?
	return humanoid.parent and instance.findChild(humanoid.parent, "HumanoidRootPart", "BasePart")
end

-- The Humanoid of the nearest Model that the part is in.
local function humanoidOf(part: Record): Record?
	local model = part.parent
	while model and not model.humanoid do
		model = model.parent
	end
	return model and model.humanoid
end

local function isAnchored(part: Record): boolean
	return part.values.Anchored == true
end

-- The other part of each joint that is in force, and where the joint puts it from this one if it says.
local function forEachJoined(part: Record, visit: (other: Record, offset: Transform?) -> ())
	for _, joint in part.joints or {} do
		local ends = joint.ends
		local isFirst = ends[1] == part
		local other = ends[if isFirst then 2 else 1]
		if other.isInWorkspace then
			local own, others = ends[if isFirst then "c0" else "c1"], ends[if isFirst then "c1" else "c0"]
			visit(other, own and transform.compose(own, transform.inverse(others)))
		end
	end
end

-- An assembly has one anchored part at most. The loose parts of a rig follow its root as if they were welded to it.
local function gather(first: Record): { Record }
	local members, isMember, hasAnchor = { first }, { [first] = true }, isAnchored(first)
	local function add(part: Record)
		local isTaken = part.assembly ~= nil and part.assembly.pass == passes
		if not isMember[part] and not isTaken and not (hasAnchor and isAnchored(part)) then
			if part.assembly then
				assemblies.invalidate(part)
			end
			isMember[part], hasAnchor = true, hasAnchor or isAnchored(part)
			table.insert(members, part)
		end
	end
	for _, part in members do
		forEachJoined(part, add)
		part.character = humanoidOf(part)
		local root = part.character and assemblies.rootPartOf(part.character)
		if root == part then
			for _, other in tree.findAll(part.parent, "BasePart") do
				if not isAnchored(other) and humanoidOf(other) == part.character then
					add(other)
				end
			end
		elseif root and not isAnchored(part) then
			add(root)
		end
	end
	return members
end

local function rankAsRoot(part: Record): number
	if isAnchored(part) then
		return math.huge
	end
	local size = instance.get(part, "Size")
	-- Only the rig at the root walks, so of two that are joined, that must be the one that is not being carried.
	local isCarried = part.character and part.character.values.PlatformStand
	local role = if part.values.Occupant
		then 3
		elseif part.values.Name ~= "HumanoidRootPart" then 0
		elseif isCarried then 1
		else 2
	return role * 1e15 + instance.get(part, "RootPriority") * 1e11 + size.X * size.Y * size.Z
end

-- A Weld moves its part into place, and with it all that hangs from that part. A WeldConstraint keeps things as they are.
local function findOffsets(assembly: Assembly)
	local offsets, rootFrame = {}, currentFrame(assembly.root)
	local function spread(part: Record, offset: Transform)
		offsets[part] = offset
		forEachJoined(part, function(other: Record, jointOffset: Transform?)
			if other.assembly == assembly and not offsets[other] then
				spread(
					other,
					transform.compose(
						offset,
						jointOffset or transform.relative(currentFrame(part), currentFrame(other))
					)
				)
			end
		end)
	end
	spread(assembly.root, transform.IDENTITY)
	for _, part in assembly.parts do
		if not offsets[part] then
			spread(part, transform.relative(rootFrame, currentFrame(part)))
		end
	end
	for _, part in assembly.parts do
		part.offset, part.rootFrame =
			if part == assembly.root then nil else transform.orthonormalize(offsets[part]), nil
	end
	assembly.root.values.CFrame = rootFrame
end

local function build(first: Record)
	local parts = gather(first)
	local assembly = { root = first, parts = parts, indexed = {}, pass = passes }
	for _, part in parts do
		part.assembly = assembly
		assembly.root = if part ~= first and rankAsRoot(part) > rankAsRoot(assembly.root) then part else assembly.root
		if part.character and assemblies.rootPartOf(part.character) == part then
			part.character.rig =
				{ humanoid = part.character, root = part, parts = {}, assembly = assembly, isRig = true }
			table.insert(assembly.indexed, part.character.rig)
		end
	end
	assembly.isAnchored = isAnchored(assembly.root)
	findOffsets(assembly)
	for _, part in parts do
		local rig = part.character and part.character.rig
		part.rig = if rig and rig.assembly == assembly then rig else nil
		table.insert(if part.rig then rig.parts else assembly.indexed, part)
	end
	for _, item in assembly.indexed do
		markChanged(item)
	end
end

-- Builds the assemblies that are out of date.
function assemblies.settle()
	if #pending > 0 then
		passes += 1
		for _, part in pending do
			if part.isInWorkspace and not part.assembly then
				build(part)
			end
		end
		table.clear(pending)
	end
end

-- Returns nil for a part that is not in the Workspace.
function assemblies.of(part: Record): Assembly?
	assemblies.settle()
	return part.assembly
end

function assemblies.rigOf(humanoid: Record): Rig?
	assemblies.settle()
	return humanoid.rig
end

function assemblies.frameOf(part: Record): Transform
	assemblies.settle()
	return currentFrame(part)
end

-- Moves the part, and all that is joined to it.
function assemblies.move(part: Record, frame: Transform)
	local assembly = assemblies.of(part)
	if not assembly then
		part.values.CFrame = frame
		return
	end
	assembly.root.values.CFrame = if part.offset
		then transform.compose(frame, transform.inverse(part.offset))
		else frame
	-- So that it reads back exactly as it was set.
	part.values.CFrame, part.rootFrame = frame, assembly.root.values.CFrame
	for _, item in assembly.indexed do
		markChanged(item)
	end
end

return assemblies
