-- Instances: userdata that throws at a member it lacks, as the engine's do.
local Signal = require("./signal")

type Fields = { [string]: unknown }
type Record = { fields: Fields, children: { Instance }, parent: Instance?, isDestroyed: boolean? }

local instance = {}
local methods = {}
local RECORD = {}

local function recordOf(object: Instance): Record
	return getmetatable(object)[RECORD]
end

local function setParent(object: Instance, parent: Instance?)
	local record = recordOf(object)
	if record.parent then
		local siblings = recordOf(record.parent).children
		table.remove(siblings, table.find(siblings, object))
	end
	record.parent = parent
	if parent then
		table.insert(recordOf(parent).children, object)
	end
end

function methods.FindFirstChild(object: Instance, name: string): Instance?
	for _, child in recordOf(object).children do
		if child.Name == name then
			return child
		end
	end
	return nil
end

function methods.WaitForChild(object: Instance, name: string): Instance
	return methods.FindFirstChild(object, name) or error(`{object:GetFullName()} has no child {name}`, 2)
end

function methods.GetChildren(object: Instance): { Instance }
	return table.clone(recordOf(object).children)
end

function methods.GetDescendants(object: Instance): { Instance }
	local found = object:GetChildren()
	for _, descendant in found do
		local children = recordOf(descendant).children
		table.move(children, 1, #children, #found + 1, found)
	end
	return found
end

function methods.GetFullName(object: Instance): string
	local parent = object.Parent
	return if parent and parent.Parent then `{parent:GetFullName()}.{object.Name}` else object.Name
end

function methods.IsDescendantOf(object: Instance, ancestor: Instance): boolean
	local parent = recordOf(object).parent
	return parent ~= nil and (parent == ancestor or methods.IsDescendantOf(parent, ancestor))
end

function methods.IsA(object: Instance, className: string): boolean
	return className == object.ClassName or className == "Instance"
end

function methods.Destroy(object: Instance)
	local fields = recordOf(object).fields
	fields.Destroying:fire()
	setParent(object, nil)
	recordOf(object).isDestroyed = true
	for _, child in object:GetChildren() do
		child:Destroy()
	end
	for _, member in fields do
		if getmetatable(member) == Signal then
			member:destroy()
		end
	end
end

function instance.new(className: string, members: Fields?): Instance
	local fields = members or {}
	fields.ClassName = className
	fields.Name = fields.Name or className
	fields.Destroying = Signal.new()
	if className == "BindableEvent" then
		fields.Event = Signal.new()
		fields.Fire = function(_, ...: unknown)
			fields.Event:fire(...)
		end
	end

	local object = newproxy(true)
	local record: Record = { fields = fields, children = {} }
	local metatable = getmetatable(object)
	metatable[RECORD] = record
	function metatable.__index(_, key: string): unknown
		if key == "Parent" then
			return record.parent
		end
		return fields[key]
			or methods[key]
			or methods.FindFirstChild(object, key)
			or error(`{key} is not a valid member of {className} "{fields.Name}"`, 2)
	end
	function metatable.__newindex(_, key: string, value: unknown)
		if key == "Parent" then
			if record.isDestroyed then
				error(`The Parent property of {fields.Name} is locked`, 2)
			elseif value == object then
				error(`Attempt to set {fields.Name} as its own parent`, 2)
			end
			setParent(object, value :: Instance?)
		else
			fields[key] = value
		end
	end
	function metatable.__tostring(): string
		return tostring(fields.Name)
	end
	return object
end

function instance.typeof(value: unknown): string
	local metatable = type(value) == "userdata" and getmetatable(value)
	if type(metatable) == "table" and metatable[RECORD] then
		return "Instance"
	end
	return if type(value) == "vector" then "Vector3" else typeof(value)
end

return instance
