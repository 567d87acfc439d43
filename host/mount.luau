-- Makes Instances of what the command read from the game's files.
local classes = require("./engine/classes")
local game = require("./engine/game")
local instance = require("./engine/instance")
local tree = require("./engine/tree")
local values = require("./engine/values")

type Record = instance.Record

-- See `Item` in cli/job.ts, and `flatten` in cli/vm/vm.ts. `parent` is an index in the same list.
export type Item = {
	name: string,
	className: string,
	parent: number?,
	file: string?,
	isCompiled: boolean?,
	isEntry: boolean?,
	properties: { [string]: unknown }?,
	attributes: { [string]: unknown }?,
	tags: { string }?,
	id: string?,
}

local function setProperties(record: Record, properties: { [string]: unknown }, byId: { [string]: Record })
	local computed = {}
	for key, encoded in properties do
		local isRef = type(encoded) == "table" and encoded[1] == "Ref"
		local value = if isRef then byId[encoded[2]] and byId[encoded[2]].object else values.decode(encoded)
		if record.class.setters[key] then
			table.insert(computed, { key = key, value = value })
		else
			record.values[key] = value
		end
	end
	-- These go last and in a fixed order, since they depend on others: Health on MaxHealth, and Position on CFrame.
	table.sort(computed, function(a, b)
		return a.key < b.key
	end)
	for _, property in computed do
		record.class.setters[property.key](record, property.value)
	end
end

-- The first item stands for `root`, if that is given. Returns the record of each item, and what could not be made.
return function(items: { Item }, root: Record?): ({ Record? }, { string })
	local records, byId, leftOut = { root }, {}, {}
	for index = if root then 2 else 1, #items do
		local item = items[index]
		local class = classes.find(item.className)
		if item.parent and not records[item.parent] then
			continue
		elseif not class then
			-- A place also holds the services of Studio itself, which no script can reach.
			table.insert(
				leftOut,
				if records[item.parent] == root then nil else `{item.name} (the class {item.className} is not known)`
			)
			continue
		end
		local isService = class.isService and root and records[item.parent] == root
		local record = if isService then game.service(item.className) else instance.create(item.className, item.name)
		records[index], byId[item.id or index] = record, record
		record.source = if item.file then item else nil
	end
	for index, item in items do
		local record = records[index]
		if record then
			setProperties(record, item.properties or {}, byId)
			for name, encoded in item.attributes or {} do
				record.attributes = record.attributes or {}
				record.attributes[name] = values.decode(encoded)
			end
			for _, tag in item.tags or {} do
				record.object:AddTag(tag)
			end
		end
	end
	-- Last, so that no joint comes into force before both its parts are in their places.
	for index, item in items do
		if records[index] and item.parent then
			tree.setParent(records[index], records[item.parent])
		end
	end
	return records, leftOut
end
