-- The tree of Instances: parents and children, and the events of a move.
local errors = require("./errors")
local instance = require("./instance")
local signals = require("./signal")

type Record = instance.Record

local tree = {}

local function addSubtree(record: Record, found: { Record }): { Record }
	table.insert(found, record)
	for _, child in record.children do
		addSubtree(child, found)
	end
	return found
end

-- The record and all beneath it, in the order of GetDescendants.
function tree.subtree(record: Record): { Record }
	return addSubtree(record, {})
end

-- Those of the subtree that are of that class.
function tree.findAll(record: Record, className: string): { Record }
	local found = {}
	for _, member in tree.subtree(record) do
		if member.class.isA[className] then
			table.insert(found, member)
		end
	end
	return found
end

function tree.objectsOf(records: { Record }): { Instance }
	local objects = table.create(#records)
	for index, record in records do
		objects[index] = record.object
	end
	return objects
end

function tree.isWithin(record: Record?, ancestor: Record): boolean
	while record and record ~= ancestor do
		record = record.parent
	end
	return record ~= nil
end

-- Fires the event on `nearest` and above, but not on those that hold `other` too.
local function tellAncestors(nearest: Record?, other: Record?, event: string, moved: { Record })
	while nearest do
		if nearest.signals[event] and not tree.isWithin(other, nearest) then
			for _, member in moved do
				instance.fire(nearest, event, member.object)
			end
		end
		nearest = nearest.parent
	end
end

function tree.setParent(record: Record, parent: Record?)
	local old, name = record.parent, record.values.Name
	if parent == old then
		return
	elseif record.isDestroyed then
		errors.raise(`The Parent property of {name} is locked, current parent: NULL, new parent {parent.values.Name}`)
	elseif tree.isWithin(parent, record) then
		errors.raise(`Attempt to set {name} as its own parent or ancestor`)
	end
	local moved = tree.subtree(record)
	tellAncestors(old, parent, "DescendantRemoving", moved)
	-- An immediate handler of that event may have moved it already.
	old = record.parent
	if old then
		table.remove(old.children, table.find(old.children, record))
	end
	record.parent = parent
	if parent then
		table.insert(parent.children, record)
	end
	for _, member in moved do
		member.isInGame = parent and parent.isInGame
		member.isInWorkspace = parent and (parent.isInWorkspace or parent.class.isA.Workspace)
	end
	for _, member in moved do
		for _, onMoved in member.class.onMoved do
			onMoved(member)
		end
	end
	if old then
		instance.fire(old, "ChildRemoved", record.object)
	end
	if parent then
		instance.fire(parent, "ChildAdded", record.object)
	end
	tellAncestors(parent, old, "DescendantAdded", moved)
	for _, member in moved do
		instance.fire(member, "AncestryChanged", record.object, parent and parent.object)
	end
	instance.fireChanged(record, "Parent")
end

-- Makes an Instance under `parent`. `properties` are set before it has that parent.
function tree.add(parent: Record?, className: string, name: string?, properties: { [string]: unknown }?): Record
	local record = instance.create(className, name)
	for key, value in properties or {} do
		instance.assign(record, key, value)
	end
	tree.setParent(record, parent)
	return record
end

function tree.destroy(record: Record)
	if record.isDestroying then
		return
	end
	record.isDestroying = true
	instance.fire(record, "Destroying")
	tree.setParent(record, nil)
	record.isDestroyed = true
	for _, onDestroyed in record.class.onDestroyed do
		onDestroyed(record)
	end
	for _, child in table.clone(record.children) do
		tree.destroy(child)
	end
	for _, signal in record.signals do
		signals.destroy(signal)
	end
end

-- Returns nil for one that is not Archivable.
function tree.clone(top: Record): Record?
	local copies: { [Instance]: Record } = {}
	local originals = {}
	for _, original in tree.subtree(top) do
		if original.values.Archivable ~= false and (original == top or copies[original.parent.object]) then
			copies[original.object] = instance.create(original.class.name)
			table.insert(originals, original)
		end
	end
	for _, original in originals do
		local copy = copies[original.object]
		for key, value in original.values do
			if type(value) ~= "function" then
				copy.values[key] = if copies[value] then copies[value].object else value
			end
		end
		for _, onCloned in copy.class.onCloned do
			onCloned(copy, original)
		end
		tree.setParent(copy, if original == top then nil else copies[original.parent.object])
	end
	return copies[top.object]
end

return tree
