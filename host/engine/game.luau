-- The members that every Instance has, and the DataModel with its services.
local errors = require("./errors")
local instance = require("./instance")
local kinds = require("./kinds")
local signals = require("./signal")
local threads = require("./threads")

type Record = instance.Record

local game = { warn = print }
local INFINITE_YIELD = 5

local function objectsOf(records: { Record }, first: number): { Instance }
	local objects = {}
	for index = first, #records do
		table.insert(objects, records[index].object)
	end
	return objects
end

local function findAmong(records: { Record }, first: number, isWanted: (Record) -> boolean?): Instance?
	for index = first, #records do
		if isWanted(records[index]) then
			return records[index].object
		end
	end
	return nil
end

local function ancestorsOf(record: Record): { Record }
	local ancestors = {}
	while record.parent do
		record = record.parent
		table.insert(ancestors, record)
	end
	return ancestors
end

local methods = {}

for suffix, matches in
	{
		[""] = function(record: Record, name: string)
			return record.values.Name == name
		end,
		OfClass = function(record: Record, className: string)
			return record.class.name == className
		end,
		WhichIsA = function(record: Record, className: string)
			return record.class.ancestry[className]
		end,
	}
do
	methods[`FindFirstChild{suffix}`] = function(record: Record, wanted: string, isRecursive: boolean?): Instance?
		local among = if isRecursive then instance.subtree(record) else record.children
		return findAmong(among, if isRecursive then 2 else 1, function(other)
			return matches(other, wanted)
		end)
	end
	methods[`FindFirstAncestor{suffix}`] = function(record: Record, wanted: string): Instance?
		return findAmong(ancestorsOf(record), 1, function(other)
			return matches(other, wanted)
		end)
	end
end

function methods.GetFullName(record: Record): string
	local parent = record.parent
	return if parent and parent ~= game.root then `{methods.GetFullName(parent)}.{record.object}` else `{record.object}`
end

function methods.WaitForChild(record: Record, name: string, timeout: number?): Instance?
	local began, hasWarned = threads.now, false
	while not instance.findChild(record, name) do
		if timeout and threads.now - began >= timeout then
			return nil
		elseif not timeout and not hasWarned and threads.now - began >= INFINITE_YIELD then
			hasWarned = true
			game.warn(`Infinite yield possible on '{methods.GetFullName(record)}:WaitForChild("{name}")'`)
		end
		threads.task.wait()
	end
	return instance.findChild(record, name).object
end

function methods.GetChildren(record: Record): { Instance }
	return objectsOf(record.children, 1)
end

function methods.GetDescendants(record: Record): { Instance }
	return objectsOf(instance.subtree(record), 2)
end

function methods.IsA(record: Record, className: string): boolean
	return record.class.ancestry[className] == true
end

function methods.IsDescendantOf(record: Record, ancestor: Instance): boolean
	return instance.isWithin(record.parent, instance.recordOf(ancestor))
end

function methods.IsAncestorOf(record: Record, descendant: Instance): boolean
	return instance.isWithin(instance.recordOf(descendant).parent, record)
end

function methods.Destroy(record: Record)
	if record.isDestroying then
		return
	end
	record.isDestroying = true
	instance.fire(record, "Destroying")
	instance.setParent(record, nil)
	record.isDestroyed = true
	methods.ClearAllChildren(record)
	for _, signal in record.signals do
		signals.destroy(signal)
	end
end

function methods.ClearAllChildren(record: Record)
	for _, child in table.clone(record.children) do
		methods.Destroy(child)
	end
end

function methods.Clone(record: Record): Instance
	local copies: { [Instance]: Record } = {}
	local originals = instance.subtree(record)
	for _, original in originals do
		local copy =
			instance.create(original.class.name, nil, original ~= record and copies[original.parent.object] or nil)
		copy.values, copy.file, copy.returns = table.clone(original.values), original.file, original.returns
		copy.attributes, copy.tags = table.clone(original.attributes or {}), table.clone(original.tags or {})
		copies[original.object] = copy
	end
	for _, copy in copies do
		for key, value in copy.values do
			copy.values[key] = if copies[value] then copies[value].object else value
		end
	end
	return copies[record.object].object
end

function methods.GetPropertyChangedSignal(record: Record, property: string): signals.Signal
	if record.class.properties[property] == nil then
		errors.notSimulated(`The changed signal of {record.class.name}.{property}`)
	end
	return instance.signalOf(record, `property {property}`)
end

function methods.GetAttributes(record: Record): { [string]: unknown }
	return table.clone(record.attributes or {})
end

function methods.GetAttribute(record: Record, name: string): unknown
	return record.attributes and record.attributes[name]
end

function methods.SetAttribute(record: Record, name: string, value: unknown)
	local kind = kinds.typeof(value)
	if not string.match(name, "^[%w_./-]+$") or #name > 100 or string.sub(name, 1, 3) == "RBX" then
		errors.raise(`"{name}" is not a valid name for an attribute`)
	elseif kind == "table" or kind == "function" or kind == "thread" or kind == "Instance" then
		errors.raise(`{kind} is not a supported attribute type`)
	end
	record.attributes = record.attributes or {}
	if record.attributes[name] ~= value then
		record.attributes[name] = value
		instance.fire(record, `attribute {name}`)
		instance.fire(record, "AttributeChanged", name)
	end
end

function methods.GetAttributeChangedSignal(record: Record, name: string): signals.Signal
	return instance.signalOf(record, `attribute {name}`)
end

instance.define("Instance", {
	properties = { Name = "", Parent = instance.REFERENCE },
	getters = {
		Parent = function(record: Record)
			return record.parent and record.parent.object
		end,
		ClassName = function(record: Record)
			return record.class.name
		end,
	},
	setters = {
		Parent = function(record: Record, parent: Instance?)
			instance.setParent(record, parent and instance.recordOf(parent))
		end,
	},
	methods = methods,
	events = {
		"Destroying",
		"AncestryChanged",
		"ChildAdded",
		"ChildRemoved",
		"DescendantAdded",
		"DescendantRemoving",
		"Changed",
		"AttributeChanged",
	},
})

-- A service that nobody has defined can be got and can hold children, and fails only at a member of its own.
function game.service(name: string): Record
	for _, service in game.root.children do
		if service.class.name == name then
			return service
		end
	end
	instance.define(name, {})
	return instance.create(name, name, game.root)
end

local closers: { () -> () } = {}

-- Starts what was bound to the game's close. Returns whether any of that is still running.
function game.close(): () -> boolean
	local running = {}
	for index, closer in closers do
		running[index] = threads.task.spawn(closer)
	end
	table.clear(closers)
	return function()
		while #running > 0 and coroutine.status(running[#running]) == "dead" do
			table.remove(running)
		end
		return #running > 0
	end
end

function game.open()
	instance.define("DataModel", {
		methods = {
			GetService = function(_, name: string): Instance
				return game.service(name).object
			end,
			BindToClose = function(_, closer: () -> ())
				table.insert(closers, closer)
			end,
		},
	})
	game.root = instance.create("DataModel", "Game")
end

return game
