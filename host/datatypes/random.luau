-- Random, by Park and Miller's generator. Roblox gives other numbers for the same seed.
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")
local vector3 = require("./vector3")

type Generator = { state: number }

local MODULUS = 2147483647
local methods = {}
local RANDOM = kinds.define("Random", nil, methods)

function methods.NextNumber(generator: Generator, least: number?, most: number?): number
	generator.state = generator.state * 48271 % MODULUS
	local fraction = (generator.state - 1) / (MODULUS - 1)
	return if least and most then least + fraction * (most - least) else fraction
end

function methods.NextInteger(generator: Generator, from: number, to: number): number
	local least, most = math.modf(math.min(from, to)), math.modf(math.max(from, to))
	return least + math.floor(methods.NextNumber(generator) * (most - least + 1))
end

function methods.Shuffle(generator: Generator, list: { unknown })
	for last = #list, 2, -1 do
		local drawn = methods.NextInteger(generator, 1, last)
		list[last], list[drawn] = list[drawn], list[last]
	end
end

function methods.NextUnitVector(generator: Generator): Vector3
	local y, angle = methods.NextNumber(generator, -1, 1), methods.NextNumber(generator, 0, 2 * math.pi)
	local radius = math.sqrt(1 - y * y)
	return vector3.new(radius * math.cos(angle), y, radius * math.sin(angle))
end

methods.Clone = table.clone

return errors.strict("Random", {
	new = function(seed: number?): Generator
		local whole = math.floor(seed or math.random(MODULUS - 1)) % MODULUS
		local generator = setmetatable({ state = whole * 7919 % (MODULUS - 1) + 1 }, RANDOM)
		methods.NextNumber(generator)
		return generator
	end,
})
