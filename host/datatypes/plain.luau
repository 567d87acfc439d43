-- The datatypes that do little more than hold what they are given.
local enum = require("./enum")
local errors = require("../engine/errors")
local kinds = require("../engine/kinds")
local record = require("./record")
local transform = require("./transform")
local vector3 = require("./vector3")

local zero = vector3.library.zero
local libraries = {}

local function define(
	name: string,
	fields: { string },
	defaults: { unknown }?,
	new: ((make: never, ...never) -> unknown)?
)
	local datatype = record(name, fields, defaults)
	libraries[name] = datatype.library
	if new then
		function datatype.library.new(...: never)
			return new(datatype.make, ...)
		end
	end
	return datatype
end

define("NumberSequenceKeypoint", { "Time", "Value", "Envelope" }, { 0, 0, 0 })
define("ColorSequenceKeypoint", { "Time", "Value" })
define("Region3int16", { "Min", "Max" })

define("NumberRange", { "Min", "Max" }, { 0, 0 }, function(make, least: number?, most: number?)
	return if most and most < least then errors.raise("NumberRange: invalid range") else make(least, most or least)
end)

for _, name in { "NumberSequence", "ColorSequence" } do
	define(name, { "Keypoints" }, nil, function(make, first: unknown, last: unknown)
		local keypoint = libraries[`{name}Keypoint`].new
		return make(
			if kinds.typeof(first) == "table"
				then table.clone(first)
				else { keypoint(0, first), keypoint(1, last or first) }
		)
	end)
end

define(
	"TweenInfo",
	{ "Time", "EasingStyle", "EasingDirection", "RepeatCount", "Reverses", "DelayTime" },
	{ 1, nil, nil, 0, false, 0 },
	function(make, seconds, style, direction, ...)
		return make(seconds, style or enum.EasingStyle.Quad, direction or enum.EasingDirection.Out, ...)
	end
)

define("PathWaypoint", { "Position", "Action", "Label" }, { zero, nil, "" }, function(make, position, action, label)
	return make(position, action or enum.PathWaypointAction.Walk, label)
end)

-- Every material has the properties of plastic here.
define(
	"PhysicalProperties",
	{ "Density", "Friction", "Elasticity", "FrictionWeight", "ElasticityWeight", "AcousticAbsorption" },
	{ 0.7, 0.3, 0.5, 1, 1, 1 },
	function(make, ...)
		return if kinds.typeof((...)) == "EnumItem" then make() else make(...)
	end
)

local SIDES = { "Right", "Top", "Back", "Left", "Bottom", "Front" }

define("Faces", SIDES, nil, function(make, ...: EnumItem)
	local flags = table.create(#SIDES, false)
	for _, side in { ... } do
		flags[side.Value + 1] = true
	end
	return make(table.unpack(flags))
end)

define("Axes", { "X", "Y", "Z", table.unpack(SIDES) }, nil, function(make, ...: EnumItem)
	local has = { false, false, false }
	for _, item in { ... } do
		has[item.Value % 3 + 1] = true
	end
	return make(has[1], has[2], has[3], has[1], has[2], has[3], has[1], has[2], has[3])
end)

local ray = define("Ray", { "Origin", "Direction" }, { zero, zero })

function ray.getters.Unit(value: Ray): Ray
	return ray.make(value.Origin, value.Direction.Unit)
end

function ray.methods.ClosestPoint(value: Ray, point: Vector3): Vector3
	return value.Origin + value.Direction * math.max((point - value.Origin):Dot(value.Direction), 0)
end

function ray.methods.Distance(value: Ray, point: Vector3): number
	return (value:ClosestPoint(point) - point).Magnitude
end

local region = define("Region3", { "CFrame", "Size" }, nil, function(make, least: Vector3?, most: Vector3?)
	least, most = least or zero, most or zero
	return make(transform.at(vector3.unwrap(least + most) / 2), most - least)
end)

function region.methods.ExpandToGrid(value: Region3, studs: number): Region3
	local centre, half = value.CFrame.Position / studs, value.Size / 2 / studs
	return libraries.Region3.new((centre - half):Floor() * studs, (centre + half):Ceil() * studs)
end

local font = define("Font", { "Family", "Weight", "Style", "Bold" }, { "" }, function(make, family, weight, style)
	weight = weight or enum.FontWeight.Regular
	return make(family, weight, style or enum.FontStyle.Normal, weight.Value >= 600)
end)

for constructor, pattern in { fromName = "rbxasset://fonts/families/%*.json", fromId = "rbxassetid://%*" } do
	font.library[constructor] = function(name: string | number, ...: EnumItem): Font
		return font.library.new(string.format(pattern, name), ...)
	end
end

function font.library.fromEnum(item: EnumItem): Font
	return font.library.fromName(item.Name)
end

local content = define("Content", { "source" }, { "" })
content.library.none, content.library.fromUri = content.make(), content.make
content.library.fromObject = errors.refused("Content.fromObject")

function content.library.fromAssetId(id: number): Content
	return content.make(if id == 0 then "" else `rbxassetid://{id}`)
end

function content.getters.Uri(value: Content): string?
	return if value.source == "" then nil else value.source
end

function content.getters.SourceType(value: Content): EnumItem
	return enum.ContentSourceType[if value.Uri then "Uri" else "None"]
end

return libraries
