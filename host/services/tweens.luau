-- TweenService, and tweens of properties.
local enum = require("../datatypes/enum")
local errors = require("../engine/errors")
local instance = require("../engine/instance")
local kinds = require("../engine/kinds")
local values = require("../engine/values")

type Record = instance.Record

local tweens = {}
local playing: { Record } = {}

local function power(exponent: number): (number) -> number
	return function(t)
		return t ^ exponent
	end
end

-- Each style as it eases in. The other directions are made from that.
local EASINGS: { [string]: (number) -> number } = {
	Linear = power(1),
	Quad = power(2),
	Cubic = power(3),
	Quart = power(4),
	Quint = power(5),
	Sine = function(t)
		return 1 - math.cos(t * math.pi / 2)
	end,
	Circular = function(t)
		return 1 - math.sqrt(1 - t * t)
	end,
	Exponential = function(t)
		return (2 ^ (10 * t) - 1) / 1023
	end,
	Back = function(t)
		return t * t * (2.70158 * t - 1.70158)
	end,
	Elastic = function(t)
		return 2 ^ (10 * t - 10) * math.cos((t - 1) * 2 * math.pi / 0.3)
	end,
	Bounce = function(t)
		-- Four arcs, each half as wide as the next.
		local x = t * 11
		local centre, halfWidth = 11, 4
		while x < centre - halfWidth and halfWidth > 0.5 do
			centre, halfWidth = centre - halfWidth * 1.5, halfWidth / 2
		end
		return (halfWidth ^ 2 - (x - centre) ^ 2) / 16
	end,
}

local function ease(t: number, style: EnumItem, direction: EnumItem): number
	local easeIn = EASINGS[style.Name]
	if t <= 0 or t >= 1 then
		return math.clamp(t, 0, 1)
	elseif direction.Name == "InOut" then
		return if t < 0.5 then easeIn(2 * t) / 2 else 1 - easeIn(2 - 2 * t) / 2
	end
	return if direction.Name == "In" then easeIn(t) else 1 - easeIn(1 - t)
end

local HAS_LERP = {
	CFrame = true,
	Color3 = true,
	Rect = true,
	UDim = true,
	UDim2 = true,
	Vector2 = true,
	Vector2int16 = true,
	Vector3 = true,
}
local SWITCHES = { boolean = true, EnumItem = true }

local function interpolate(from: unknown, to: unknown, alpha: number): unknown
	if alpha == 1 or SWITCHES[kinds.typeof(to)] then
		return if alpha >= 0.5 then to else from
	end
	return if type(to) == "number" then math.lerp(from, to, alpha) else from:Lerp(to, alpha)
end

local function setState(tween: Record, name: string)
	local place = table.find(playing, tween)
	local isActive = name == "Playing" or name == "Delayed"
	if isActive and not place then
		table.insert(playing, tween)
	elseif place and not isActive then
		table.remove(playing, place)
	end
	instance.set(tween, "PlaybackState", enum.PlaybackState[name])
end

local function finish(tween: Record, name: string)
	if tween.elapsed then
		tween.elapsed, tween.starts = nil, nil
		setState(tween, name)
		instance.fire(tween, "Completed", enum.PlaybackState[name])
	end
end

instance.define("TweenService", {
	methods = {
		Create = function(_, object: Instance, info: TweenInfo, goals: { [string]: unknown }): Tween
			local tween, target = instance.create("Tween"), instance.recordOf(object)
			tween.values.Instance, tween.values.TweenInfo, tween.goals =
				object, kinds.expect(info, "TweenInfo", "the info"), {}
			for key, given in goals do
				local property = instance.findProperty(target.class, key)
					or errors.raise(`TweenService:Create no property named '{key}' for object '{object}'`)
				local goal = values.convert(given, property.type, key)
				if not (type(goal) == "number" or HAS_LERP[kinds.typeof(goal)] or SWITCHES[kinds.typeof(goal)]) then
					errors.raise(
						`TweenService:Create property named '{key}' on object '{object}' is not a data type that can be tweened`
					)
				end
				tween.goals[key] = goal
			end
			return tween.object
		end,
		GetValue = function(_, alpha: number, style: EnumItem, direction: EnumItem): number
			return ease(alpha, style, direction)
		end,
	},
})

local function conflicts(a: Record, b: Record): boolean
	for key in if a ~= b and a.values.Instance == b.values.Instance then a.goals else {} do
		if b.goals[key] ~= nil then
			return true
		end
	end
	return false
end

instance.define("Tween", {
	events = { "Completed" },
	getters = {
		-- The reflection data lacks this property.
		TweenInfo = function(tween: Record): TweenInfo
			return tween.values.TweenInfo
		end,
	},
	methods = {
		Play = function(tween: Record)
			for _, other in table.clone(playing) do
				if conflicts(tween, other) then
					finish(other, "Cancelled")
				end
			end
			tween.elapsed = tween.elapsed or 0
			setState(tween, if tween.elapsed < tween.values.TweenInfo.DelayTime then "Delayed" else "Playing")
		end,
		Pause = function(tween: Record)
			if tween.values.PlaybackState == enum.PlaybackState.Playing then
				setState(tween, "Paused")
			end
		end,
		Cancel = function(tween: Record)
			finish(tween, "Cancelled")
		end,
	},
})

local function advance(tween: Record, dt: number)
	local info, object = tween.values.TweenInfo, tween.values.Instance
	local cycle = info.DelayTime + info.Time * (if info.Reverses then 2 else 1)
	tween.elapsed += dt
	local isOver = info.RepeatCount >= 0 and tween.elapsed >= cycle * (info.RepeatCount + 1) - 1e-9 or cycle == 0
	local progress = if isOver
		then (if info.Reverses then 2 else 1)
		else (tween.elapsed % cycle - info.DelayTime) / info.Time
	if progress < 0 then
		return setState(tween, "Delayed")
	end
	setState(tween, "Playing")
	tween.starts = tween.starts or {}
	local starts, alpha = tween.starts, ease(1 - math.abs(1 - progress), info.EasingStyle, info.EasingDirection)
	for key, goal in tween.goals do
		if starts[key] == nil then
			starts[key] = object[key]
		end
		object[key] = interpolate(starts[key], goal, alpha)
	end
	if isOver then
		finish(tween, "Completed")
	end
end

function tweens.step(dt: number)
	for _, tween in table.clone(playing) do
		if tween.elapsed then
			advance(tween, dt)
		end
	end
end

return tweens
