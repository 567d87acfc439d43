-- Makes Instances of what the command read from the game's files.
local cframe = require("./datatypes/cframe")
local game = require("./engine/game")
local instance = require("./engine/instance")
local vector3 = require("./datatypes/vector3")

export type Item = {
	name: string,
	className: string,
	-- The file that holds its source, its JSON or its text.
	file: string?,
	properties: { [string]: unknown }?,
	tags: { string }?,
	id: number?,
	pointsAt: number?,
	children: { Item },
}

-- Rojo writes a Vector3 or a CFrame as a list of numbers, perhaps under the name of its type.
local function toValue(written: unknown): unknown
	if type(written) ~= "table" then
		return written
	elseif #written == 0 then
		return toValue((select(2, next(written))))
	end
	return (if #written == 3 then vector3.new else cframe.new)(table.unpack(written))
end

type Made = { [Item]: Instance }

local function create(parent: instance.Record, item: Item, read: (string) -> string, leftOut: { string }, made: Made)
	local isService = parent == game.root
	local class = instance.classes[item.className]
	if not isService and not (class and class.isCreatable) then
		table.insert(leftOut, `{parent.object:GetFullName()}.{item.name} (a {item.className})`)
		return
	end
	local record = if isService
		then game.service(item.className)
		else instance.create(item.className, item.name, parent)
	record.file, made[item] = item.file, record.object
	for _, tag in item.tags or {} do
		record.object:AddTag(tag)
	end
	if item.className == "StringValue" and item.file then
		record.values.Value = read(item.file)
	end

	local unset = {}
	for key, written in item.properties or {} do
		local isSet = pcall(function()
			record.object[key] = toValue(written)
		end)
		if not isSet then
			table.insert(unset, key)
		end
	end
	if #unset > 0 then
		table.sort(unset)
		table.insert(leftOut, `{record.object:GetFullName()}'s {table.concat(unset, ", ")}`)
	end
	for _, child in item.children do
		create(record, child, read, leftOut, made)
	end
end

-- Adds to `leftOut` what it cannot make.
return function(parent: instance.Record, top: Item, read: (string) -> string, leftOut: { string })
	local made: Made, byId = {}, {}
	create(parent, top, read, leftOut, made)
	for item, object in made do
		byId[item.id or item] = object
	end
	for item, object in made do
		if item.pointsAt then
			object.Value = byId[item.pointsAt]
		end
	end
end
