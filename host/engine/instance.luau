-- Instances: userdata with a class, a place in the tree, and signals. A member that the class lacks is an error.
local errors = require("./errors")
local kinds = require("./kinds")
local signals = require("./signal")

-- Every function of a class takes the record of the Instance first.
export type Record = {
	object: Instance,
	class: Class,
	values: { [string]: unknown },
	children: { Record },
	parent: Record?,
	signals: { [string]: signals.Signal },
	isDestroyed: boolean?,
	-- Whatever else its class keeps.
	[string]: unknown,
}
type Members = { [string]: (Record, ...never) -> ...unknown }

export type ClassSpec = {
	extends: string?,
	isCreatable: boolean?,
	-- Defaults, which also give the type. `instance.REFERENCE` is an Instance or nil.
	properties: { [string]: unknown }?,
	getters: Members?,
	setters: Members?,
	methods: Members?,
	events: { string }?,
	-- Called when it, or an ancestor, has a new parent.
	onMoved: ((Record) -> ())?,
	onChanged: ((Record, property: string) -> ())?,
}
export type Class = ClassSpec & { name: string, ancestry: { [string]: boolean } }

local instance = { REFERENCE = {}, classes = {} :: { [string]: Class } }
-- Each object's record. Its metatable keeps the record alive, but is slow to reach on luau-web.
local records = setmetatable({}, { __mode = "kv" })

function instance.recordOf(object: unknown, what: string?): Record
	return records[kinds.expect(object, "Instance", what or "the argument")]
end

-- Adds members to a class, which it makes if there is none. A class must be complete before another extends it.
function instance.define(name: string, spec: ClassSpec)
	local class = instance.classes[name]
	if not class then
		local base = instance.classes[spec.extends or "Instance"] or {}
		class = { name = name, isCreatable = spec.isCreatable, onMoved = base.onMoved, onChanged = base.onChanged }
		for _, group in { "properties", "getters", "setters", "methods", "events", "ancestry" } do
			class[group] = table.clone(base[group] or {})
		end
		class.ancestry[name] = true
		instance.classes[name] = class
	end
	class.onMoved, class.onChanged = spec.onMoved or class.onMoved, spec.onChanged or class.onChanged
	for _, group in { "properties", "getters", "setters" } do
		for key, member in spec[group] or {} do
			class[group][key] = member
		end
	end
	for _, event in spec.events or {} do
		class.events[event] = true
	end
	for key, method in spec.methods or {} do
		class.methods[key] = function(object: unknown, ...: never)
			if kinds.typeof(object) ~= "Instance" then
				errors.raise(`Expected ':' not '.' calling member function {key}`)
			end
			return method(instance.recordOf(object), ...)
		end
	end
end

function instance.signalOf(record: Record, name: string): signals.Signal
	record.signals[name] = record.signals[name] or signals.new()
	return record.signals[name]
end

function instance.fire(record: Record, name: string, ...: unknown)
	signals.fire(record.signals[name], ...)
end

function instance.findChild(record: Record, name: string): Record?
	for _, child in record.children do
		if child.values.Name == name then
			return child
		end
	end
	return nil
end

-- The record and all beneath it, parents first.
function instance.subtree(record: Record): { Record }
	local found = { record }
	for _, member in found do
		table.move(member.children, 1, #member.children, #found + 1, found)
	end
	return found
end

function instance.isWithin(record: Record?, ancestor: Record): boolean
	while record and record ~= ancestor do
		record = record.parent
	end
	return record ~= nil
end

-- Fires the event on `nearest` and above, but not on those that hold `other` too.
local function tellAncestors(nearest: Record?, other: Record?, event: string, moved: { Record })
	while nearest do
		if nearest.signals[event] and not instance.isWithin(other, nearest) then
			for _, member in moved do
				instance.fire(nearest, event, member.object)
			end
		end
		nearest = nearest.parent
	end
end

function instance.setParent(record: Record, parent: Record?)
	local old, name = record.parent, record.values.Name
	if parent == old then
		return
	elseif record.isDestroyed then
		errors.raise(`The Parent property of {name} is locked, current parent: NULL, new parent {parent.values.Name}`)
	elseif instance.isWithin(parent, record) then
		errors.raise(`Attempt to set {name} as its own parent or ancestor`)
	end
	local moved = instance.subtree(record)
	tellAncestors(old, parent, "DescendantRemoving", moved)
	if old then
		table.remove(old.children, table.find(old.children, record))
	end
	record.parent = parent
	if parent then
		table.insert(parent.children, record)
	end
	for _, member in moved do
		member.class.onMoved(member)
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
	instance.fire(record, "property Parent")
end

function instance.get(record: Record, key: string): unknown
	local value = record.values[key]
	if value == nil then
		value = record.class.properties[key]
	end
	return if value == instance.REFERENCE then nil else value
end

function instance.set(record: Record, key: string, value: unknown)
	if instance.get(record, key) ~= value then
		record.values[key] = value
		if record.class.onChanged then
			record.class.onChanged(record, key)
		end
		instance.fire(record, `property {key}`)
		if not record.class.ancestry.ValueBase then
			instance.fire(record, "Changed", key)
		end
	end
end

local function index(object: Instance, key: string): unknown
	local record: Record = records[object]
	local class = record.class
	if class.getters[key] then
		return class.getters[key](record)
	elseif class.properties[key] ~= nil then
		return instance.get(record, key)
	elseif class.events[key] then
		return instance.signalOf(record, key)
	end
	local child = not class.methods[key] and instance.findChild(record, key)
	return class.methods[key]
		or child and child.object
		or errors.raise(`{key} is not a valid member of {class.name} "{record.values.Name}", or is not simulated`)
end

local function newIndex(object: Instance, key: string, value: unknown)
	local record: Record = records[object]
	local class = record.class
	local default = class.properties[key]
	if default ~= nil and not (default == instance.REFERENCE and value == nil) then
		kinds.expect(value, if default == instance.REFERENCE then "Instance" else kinds.typeof(default), key)
	end
	if class.setters[key] then
		class.setters[key](record, value)
	elseif default ~= nil then
		instance.set(record, key, value)
	elseif class.getters[key] then
		errors.raise(`Unable to assign property {key}. Property is read only`)
	else
		errors.notSimulated(`{class.name}.{key}`)
	end
end

local function toString(object: Instance): string
	return records[object].values.Name
end

function instance.create(className: string, name: string?, parent: Record?): Record
	local object = newproxy(true)
	local class = instance.classes[className]
	local record =
		{ object = object, class = class, values = { Name = name or className }, children = {}, signals = {} }
	local metatable = getmetatable(object)
	metatable.record, records[object], kinds.ofUserdata[object] = record, record, "Instance"
	metatable.__index, metatable.__newindex, metatable.__tostring = index, newIndex, toString
	instance.setParent(record, parent)
	return record
end

return instance
