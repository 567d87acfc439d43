-- Prints one row of a table.
return function(label: string, ...: string | number | nil)
	local text = string.format("%-26s", label)
	for index = 1, select("#", ...) do
		local cell = select(index, ...) or "-"
		if type(cell) == "number" then
			cell = string.format(if cell >= 50 then "%.0f" else "%.2f", cell)
		end
		text ..= string.format("%14s", cell)
	end
	print(text)
end
