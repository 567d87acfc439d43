-- A spatial index of boxes: a grid of square cells, seen from above.
type Entry = { item: unknown, min: vector, max: vector, first: vector, last: vector, index: number, seenBy: number }

local CELL_STUDS = 8
-- A box that covers more cells, such as a baseplate, is kept in a list that every search looks through.
local MOST_CELLS = 256
-- So is one beyond this cell. Far enough out, adding 1 no longer changes a number, and a loop over cells would never end.
local FURTHEST_CELL = 2 ^ 15

local Grid = {}
Grid.__index = Grid

function Grid.new()
	return setmetatable({ cells = {}, large = {}, all = {}, entries = {}, searches = 0 }, Grid)
end

export type Grid = typeof(Grid.new())

local function cellOf(point: vector): vector
	return vector.floor(point / CELL_STUDS) * vector.create(1, 0, 1)
end

-- False for bounds that are too far out or are not numbers, too.
local function coversAtMost(first: vector, last: vector, cells: number): boolean
	return vector.magnitude(first) < FURTHEST_CELL
		and vector.magnitude(last) < FURTHEST_CELL
		and (last.x - first.x + 1) * (last.z - first.z + 1) <= cells
end

local function removeFrom(list: { Entry }, entry: Entry)
	table.remove(list, table.find(list, entry))
end

local function forEachList(grid: Grid, entry: Entry, change: ({ Entry }, Entry) -> ())
	if not coversAtMost(entry.first, entry.last, MOST_CELLS) then
		return change(grid.large, entry)
	end
	for x = entry.first.x, entry.last.x do
		for z = entry.first.z, entry.last.z do
			local key = x * 65536 + z
			local list = grid.cells[key] or {}
			change(list, entry)
			grid.cells[key] = if #list > 0 then list else nil
		end
	end
end

function Grid.remove(self: Grid, item: unknown)
	local entry = self.entries[item]
	if entry then
		forEachList(self, entry, removeFrom)
		local moved = self.all[#self.all]
		self.all[entry.index], moved.index = moved, entry.index
		self.all[#self.all], self.entries[item] = nil, nil
	end
end

-- Adds the item, or moves it.
function Grid.set(self: Grid, item: unknown, min: vector, max: vector)
	local entry, first, last = self.entries[item], cellOf(min), cellOf(max)
	if entry and entry.first == first and entry.last == last then
		entry.min, entry.max = min, max
		return
	end
	self:remove(item)
	entry = { item = item, min = min, max = max, first = first, last = last, index = #self.all + 1, seenBy = 0 }
	self.entries[item], self.all[entry.index] = entry, entry
	forEachList(self, entry, table.insert)
end

local function collect(list: { Entry }, min: vector, max: vector, search: number, found: { unknown })
	for _, entry in list do
		if entry.seenBy ~= search then
			entry.seenBy = search
			local gap = vector.max(entry.min - max, min - entry.max)
			if gap.x <= 0 and gap.z <= 0 and gap.y <= 0 then
				table.insert(found, entry.item)
			end
		end
	end
end

-- The items whose boxes meet this one.
function Grid.search(self: Grid, min: vector, max: vector): { unknown }
	self.searches += 1
	local found, first, last = {}, cellOf(min), cellOf(max)
	if not coversAtMost(first, last, #self.all / 2) then
		collect(self.all, min, max, self.searches, found)
		return found
	end
	collect(self.large, min, max, self.searches, found)
	for x = first.x, last.x do
		for z = first.z, last.z do
			local list = self.cells[x * 65536 + z]
			if list then
				collect(list, min, max, self.searches, found)
			end
		end
	end
	return found
end

return Grid
