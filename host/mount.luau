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

-- Adds to `leftOut` what it cannot make.
local function mount(parent: instance.Record, item: Item, read: (string) -> string, leftOut: { string })
	local isService = parent == game.root
	local class = instance.classes[item.className]
	if not isService and not (class and class.isCreatable) then
		table.insert(leftOut, `{parent.object:GetFullName()}.{item.name} (a {item.className})`)
		return
	end
	local record = if isService
		then game.service(item.className)
		else instance.create(item.className, item.name, parent)
	record.file = item.file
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
		mount(record, child, read, leftOut)
	end
end

return mount
