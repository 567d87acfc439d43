-- Measures the live heap. Neither VM can be told to collect, so this makes garbage until it does.

-- With its header, a buffer of this length takes 4 KB.
local LENGTH, KILOBYTES = 4088, 4

-- Runs from the end of one marking to the end of the next. In between, the sweep leaves only what is
-- live and the garbage made here, whose size is known.
local function runCycle(): number
	local sentinel = setmetatable({ {} }, { __mode = "v" })
	local made, least = 0, math.huge
	while sentinel[1] do
		least = math.min(least, gcinfo() - made)
		buffer.create(LENGTH)
		made += KILOBYTES
	end
	return least
end

return function(): number
	runCycle()
	runCycle()
	return runCycle()
end
