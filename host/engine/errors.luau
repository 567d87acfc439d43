-- Errors that name the line of the game that caused them, however deep in the host they are raised.
local errors = {}

function errors.raise(message: string): never
	local level = 2
	while true do
		local source = debug.info(level, "s")
		if source == nil or (source ~= "[C]" and not string.match(source, "^canopy%-host/")) then
			error(message, if source then level else 0)
		end
		level += 1
	end
end

function errors.notSimulated(what: string): never
	return errors.raise(`{what} is not simulated. See docs/world.md in Canopy's package for what is`)
end

function errors.notAMember(key: unknown, owner: string): never
	return errors.raise(`{key} is not a valid member of {owner}`)
end

-- Makes the members that a library, such as Vector3, lacks into errors.
function errors.strict<T>(name: string, members: T): T
	return setmetatable(members :: never, {
		__index = function(_, key: unknown)
			errors.notAMember(key, name)
		end,
	})
end

-- A function that Roblox has, and that raises an error here.
function errors.refused(what: string): () -> never
	return function()
		return errors.notSimulated(what)
	end
end

return errors
