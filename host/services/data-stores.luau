-- Data stores, which are in memory and start empty. Each request takes a frame.
local errors = require("../engine/errors")
local instance = require("../engine/instance")
local kinds = require("../engine/kinds")
local threads = require("../engine/threads")
local values = require("../engine/values")

type Record = instance.Record

local LONGEST_KEY = 50
local stores: { [string]: Record } = {}

local function open(className: string, name: string, scope: string?): Instance
	local id = `{className} {name} {scope or "global"}`
	if not stores[id] then
		stores[id] = instance.create(className, name)
		-- Copies, so that what is read is never the table that was written.
		stores[id].entries = {} :: { [string]: unknown }
	end
	return stores[id].object
end

instance.define("DataStoreService", {
	methods = {
		GetDataStore = function(_, name: string, scope: string?): Instance
			return open("DataStore", name, scope)
		end,
		GetGlobalDataStore = function(): Instance
			return open("DataStore", "")
		end,
		GetOrderedDataStore = function(_, name: string, scope: string?): Instance
			return open("OrderedDataStore", name, scope)
		end,
	},
})

local function expectStorable(value: unknown): unknown
	local kind = kinds.typeof(value)
	if kind ~= "string" and kind ~= "number" and kind ~= "boolean" then
		errors.raise(`Cannot store {kind} in data store`)
	elseif kind == "string" and not utf8.len(value) then
		errors.raise("Cannot store a string that is not valid UTF-8 in data store")
	end
	return value
end

local function callWithoutYielding(transform: (unknown) -> unknown, old: unknown): unknown
	local thread = threads.create(transform, threads.owners[coroutine.running()])
	local ok, result = coroutine.resume(thread, old)
	if coroutine.status(thread) ~= "dead" then
		coroutine.close(thread)
		errors.raise("The callback of UpdateAsync cannot yield")
	end
	return if ok then result else error(result, 0)
end

-- Waits for the request, and returns what is stored.
local function read(store: Record, key: string | number): unknown
	if key == nil or #tostring(key) == 0 or #tostring(key) > LONGEST_KEY then
		errors.raise(`A data store's key must have 1 to {LONGEST_KEY} characters, got "{key}"`)
	end
	threads.task.wait()
	return values.copy(store.entries[tostring(key)])
end

local function write(store: Record, key: string | number, value: unknown): unknown
	local stored = values.copy(value, expectStorable)
	if store.class.isA.OrderedDataStore and (type(value) ~= "number" or value % 1 ~= 0) then
		errors.raise(`An ordered data store holds only whole numbers, got {value}`)
	end
	store.entries[tostring(key)] = stored
	return value
end

instance.define("GlobalDataStore", {
	methods = {
		GetAsync = read,
		SetAsync = function(store: Record, key: string, value: unknown)
			read(store, key)
			write(store, key, value)
		end,
		UpdateAsync = function(store: Record, key: string, transform: (unknown) -> unknown): unknown
			local value = callWithoutYielding(transform, read(store, key))
			return if value == nil then nil else write(store, key, value)
		end,
		IncrementAsync = function(store: Record, key: string, delta: number?): number
			return write(store, key, (read(store, key) or 0) + (delta or 1))
		end,
		RemoveAsync = function(store: Record, key: string): unknown
			local value = read(store, key)
			store.entries[tostring(key)] = nil
			return value
		end,
	},
})

instance.define("OrderedDataStore", {
	methods = {
		GetSortedAsync = function(
			store: Record,
			isAscending: boolean,
			pageSize: number,
			least: number?,
			most: number?
		): Pages
			threads.task.wait()
			local pages = instance.create("DataStorePages")
			pages.items, pages.first, pages.size = {}, 1, pageSize
			for key, value in store.entries do
				if value >= (least or value) and value <= (most or value) then
					table.insert(pages.items, { key = key, value = value })
				end
			end
			table.sort(pages.items, function(a, b)
				return if a.value == b.value then a.key < b.key else (a.value < b.value) == isAscending
			end)
			return pages.object
		end,
	},
})

instance.define("DataStorePages", {
	getters = {
		IsFinished = function(pages: Record): boolean
			return pages.first + pages.size > #pages.items
		end,
	},
	methods = {
		GetCurrentPage = function(pages: Record): { unknown }
			return table.move(pages.items, pages.first, pages.first + pages.size - 1, 1, {})
		end,
		AdvanceToNextPageAsync = function(pages: Record)
			pages.first += if pages.object.IsFinished then errors.raise("No pages to advance to") else pages.size
		end,
	},
})
