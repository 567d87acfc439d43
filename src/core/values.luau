--!strict
-- Lists of values that may hold nils. roblox-ts turns rest parameters into a plain table, which loses them.
type Values = { n: number, [number]: unknown }

local values = {}

function values.gathering(take: (Values) -> ()): (...unknown) -> ()
	return function(...)
		take(table.pack(...))
	end
end

function values.callWith(callback: (...unknown) -> ...unknown, last: Values, board: unknown, agent: unknown): ...unknown
	return callback(board, agent, table.unpack(last, 1, last.n))
end

function values.spread(list: Values): ...unknown
	return table.unpack(list, 1, list.n)
end

function values.packingRest(take: (unknown, Values) -> unknown): (unknown, ...unknown) -> unknown
	return function(first, ...)
		return take(first, table.pack(...))
	end
end

function values.mapFirst(map: (unknown) -> unknown, call: (...unknown) -> unknown): (unknown, ...unknown) -> unknown
	return function(first, ...)
		return call(map(first), ...)
	end
end

function values.mapReturn(call: (...unknown) -> unknown, map: (unknown) -> unknown): (...unknown) -> unknown
	return function(...)
		return map(call(...))
	end
end

return values
