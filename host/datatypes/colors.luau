-- Color3 and BrickColor.
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")
local platform = require("../engine/platform")
local record = require("./record")

local color3 = record("Color3", { "R", "G", "B" }, { 0, 0, 0 })

-- In single precision, so that a color from a file equals the same one from a script.
local function new(r: number?, g: number?, b: number?): Color3
	local rounded = vector.create(r or 0, g or 0, b or 0)
	return color3.make(rounded.x, rounded.y, rounded.z)
end

local function fromRGB(r: number?, g: number?, b: number?): Color3
	return new((r or 0) / 255, (g or 0) / 255, (b or 0) / 255)
end
color3.library.new, color3.library.fromRGB = new, fromRGB

function color3.library.fromHSV(hue: number, saturation: number, value: number): Color3
	local function channel(shift: number): number
		local sector = (shift + hue * 6) % 6
		return value * (1 - saturation * math.clamp(math.min(sector, 4 - sector), 0, 1))
	end
	return new(channel(5), channel(3), channel(1))
end

function color3.library.fromHex(hex: string): Color3
	local digits = string.match(hex, "^#?(%x+)$") or ""
	digits = if #digits == 3 then string.gsub(digits, ".", "%0%0") else digits
	local number = if #digits == 6
		then tonumber(digits, 16)
		else errors.raise("Unable to convert characters to hex value")
	return fromRGB(number // 65536, number // 256 % 256, number % 256)
end

function color3.methods.Lerp(a: Color3, b: Color3, alpha: number): Color3
	return new(math.lerp(a.R, b.R, alpha), math.lerp(a.G, b.G, alpha), math.lerp(a.B, b.B, alpha))
end

function color3.methods.ToHSV(color: Color3): (number, number, number)
	local r, g, b = color.R, color.G, color.B
	local value = math.max(r, g, b)
	local range = value - math.min(r, g, b)
	if range == 0 then
		return 0, 0, value
	end
	local sector = if value == r then (g - b) / range elseif value == g then (b - r) / range + 2 else (r - g) / range + 4
	return sector / 6 % 1, range / value, value
end
color3.library.toHSV = color3.methods.ToHSV

function color3.methods.ToHex(color: Color3): string
	return string.format(
		"%02x%02x%02x",
		math.round(color.R * 255),
		math.round(color.G * 255),
		math.round(color.B * 255)
	)
end

local brickColor = record("BrickColor", { "Number", "Name", "Color", "r", "g", "b" })
local DEFAULT_NUMBER = 194
local known: { all: { BrickColor }, byKey: { [number | string]: BrickColor }, palette: { number } }?

local function loadBrickColors()
	if not known then
		local data = platform.readJson("canopy-host/reflection/brickColors.json")
		known = { all = {}, byKey = {}, palette = data.palette }
		for index, entry in data.colors do
			local color = fromRGB(table.unpack(entry.rgb))
			local made = brickColor.make(entry.number, entry.name, color, color.R, color.G, color.B)
			known.all[index], known.byKey[entry.number], known.byKey[entry.name] =
				made, made, known.byKey[entry.name] or made
		end
	end
	return known
end

local function findNearest(color: Color3): BrickColor
	local nearest, least = nil, math.huge
	for _, other in loadBrickColors().all do
		local distance = math.abs(other.r - color.R) + math.abs(other.g - color.G) + math.abs(other.b - color.B)
		if distance < least then
			nearest, least = other, distance
		end
	end
	return nearest
end

function brickColor.library.new(key: (number | string | Color3)?, g: number?, b: number?): BrickColor
	if b or kinds.typeof(key) == "Color3" then
		return findNearest(if b then new(key, g, b) else key)
	end
	return loadBrickColors().byKey[key] or loadBrickColors().byKey[DEFAULT_NUMBER]
end

function brickColor.library.palette(index: number): BrickColor
	return brickColor.library.new(loadBrickColors().palette[index + 1] or errors.raise("palette index out of bounds"))
end

function brickColor.library.random(): BrickColor
	return brickColor.library.palette(math.random(#loadBrickColors().palette) - 1)
end
brickColor.library.Random = brickColor.library.random

for name, number in { White = 1, Gray = 194, DarkGray = 199, Black = 26, Red = 21, Yellow = 24, Green = 28, Blue = 23 } do
	brickColor.library[name] = function(): BrickColor
		return brickColor.library.new(number)
	end
end

function brickColor.metatable.__tostring(color: BrickColor): string
	return color.Name
end

return { Color3 = color3.library, BrickColor = brickColor.library }
