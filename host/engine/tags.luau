-- Tags, and CollectionService.
local game = require("./game")
local instance = require("./instance")
local tree = require("./tree")

type Record = instance.Record

-- By tag, the records that have it and are in the game.
local tagged: { [string]: { Record } } = {}

local function update(record: Record, tag: string)
	tagged[tag] = tagged[tag] or {}
	local place = table.find(tagged[tag], record)
	local belongs = table.find(record.tags, tag) ~= nil and record.isInGame
	if belongs and not place then
		table.insert(tagged[tag], record)
		instance.fire(game.service("CollectionService"), `added {tag}`, record.object)
	elseif place and not belongs then
		table.remove(tagged[tag], place)
		instance.fire(game.service("CollectionService"), `removed {tag}`, record.object)
	end
end

local methods = {}

function methods.GetTags(record: Record): { string }
	return table.clone(record.tags or {})
end

function methods.HasTag(record: Record, tag: string): boolean
	return table.find(record.tags or {}, tag) ~= nil
end

function methods.AddTag(record: Record, tag: string)
	if not methods.HasTag(record, tag) then
		record.tags = record.tags or {}
		table.insert(record.tags, tag)
		update(record, tag)
	end
end

function methods.RemoveTag(record: Record, tag: string)
	if methods.HasTag(record, tag) then
		table.remove(record.tags, table.find(record.tags, tag))
		update(record, tag)
	end
end

instance.define("Instance", {
	methods = methods,
	onMoved = function(record: Record)
		if record.tags then
			for _, tag in record.tags do
				update(record, tag)
			end
		end
	end,
	onCloned = function(copy: Record, original: Record)
		copy.tags = original.tags and table.clone(original.tags)
	end,
})

local serviceMethods = {
	GetTagged = function(_, tag: string): { Instance }
		return tree.objectsOf(tagged[tag] or {})
	end,
	GetInstanceAddedSignal = function(service: Record, tag: string)
		return instance.signalOf(service, `added {tag}`)
	end,
	GetInstanceRemovedSignal = function(service: Record, tag: string)
		return instance.signalOf(service, `removed {tag}`)
	end,
}
for name, method in methods do
	serviceMethods[name] = function(_, object: Instance, tag: string)
		return method(instance.recordOf(object), tag)
	end
end
instance.define("CollectionService", { methods = serviceMethods })
