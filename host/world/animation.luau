-- Animations: tracks that keep time and reach markers, and pose nothing.
local errors = require("../engine/errors")
local game = require("../engine/game")
local instance = require("../engine/instance")
local parts = require("./parts")
local threads = require("../engine/threads")

type Record = instance.Record
type Marker = { time: number, name: string, value: string }
type Clip = { length: number, loops: boolean, markers: { Marker } }

local SECONDS_TO_LOAD = 0.05

-- `loads` counts the calls of LoadAnimation.
local animation = { playing = {} :: { Record }, loads = 0 }
local clips: { [string]: Clip } = {}
local missing: { [string]: boolean } = {}
local registered = 0

local function adopt(parent: Record, child: Instance)
	child.Parent = parent.object
end

instance.define("Animation", { isCreatable = true, properties = { AnimationId = "" } })
instance.define(
	"KeyframeSequence",
	{ isCreatable = true, properties = { Loop = true }, methods = { AddKeyframe = adopt } }
)
instance.define("Keyframe", { isCreatable = true, properties = { Time = 0 }, methods = { AddMarker = adopt } })
instance.define("KeyframeMarker", { isCreatable = true, properties = { Value = "" } })

instance.define("KeyframeSequenceProvider", {
	methods = {
		RegisterKeyframeSequence = function(_, sequence: KeyframeSequence): string
			local clip: Clip = { length = 0, loops = sequence.Loop, markers = {} }
			for _, keyframe in sequence:GetChildren() do
				clip.length = math.max(clip.length, keyframe.Time)
				for _, marker in keyframe:GetChildren() do
					table.insert(clip.markers, { time = keyframe.Time, name = marker.Name, value = marker.Value })
				end
			end
			registered += 1
			local id = string.format("%032x", registered)
			clips[id] = clip
			return id
		end,
	},
})

local function clipOf(track: Record): Clip?
	return if threads.now >= track.loadsAt then track.clip else nil
end

local function stop(track: Record)
	local place = table.find(animation.playing, track)
	if place then
		table.remove(animation.playing, place)
		instance.fire(track, "Stopped")
		instance.fire(track, "Ended")
	end
end

local function setSpeed(track: Record, speed: number?)
	track.speed = if speed and speed < 0 then errors.notSimulated("Playing backwards") else speed or 1
end

instance.define("AnimationTrack", {
	properties = { Looped = false, TimePosition = 0 },
	getters = {
		Animation = function(track: Record): Animation
			return track.animation
		end,
		IsPlaying = function(track: Record): boolean
			return table.find(animation.playing, track) ~= nil
		end,
		Length = function(track: Record): number
			return if clipOf(track) then track.clip.length else 0
		end,
	},
	methods = {
		Play = function(track: Record, _fadeTime: number?, _weight: number?, speed: number?)
			track.values.TimePosition = 0
			setSpeed(track, speed)
			if not table.find(animation.playing, track) then
				table.insert(animation.playing, track)
			end
		end,
		Stop = stop,
		AdjustSpeed = setSpeed,
		GetMarkerReachedSignal = function(track: Record, name: string)
			return instance.signalOf(track, `marker {name}`)
		end,
	},
	events = { "Stopped", "Ended" },
})

instance.define("Animator", {
	isCreatable = true,
	methods = {
		LoadAnimation = function(animator: Record, source: Animation): AnimationTrack
			if not parts.isInWorkspace(animator) then
				errors.raise("Cannot load the AnimationClipProvider Service.")
			end
			local id = source.AnimationId
			if not clips[id] and not missing[id] then
				missing[id] = true
				game.warn(
					`The animation "{id}" will never load: assets are not simulated. Use RegisterKeyframeSequence.`
				)
			end
			local track = instance.create("AnimationTrack", source.Name)
			track.animator, track.animation, track.clip, track.loadsAt =
				animator, source, clips[id], threads.now + SECONDS_TO_LOAD
			track.values.Looped = clips[id] ~= nil and clips[id].loops
			animator.tracks = animator.tracks or {}
			animator.tracks[id] = track.object
			animation.loads += 1
			return track.object
		end,
		GetTrackByAnimationId = function(animator: Record, id: string): AnimationTrack?
			return animator.tracks and animator.tracks[id]
		end,
		GetPlayingAnimationTracks = function(animator: Record): { AnimationTrack }
			local tracks = {}
			for _, track in animation.playing do
				if track.animator == animator then
					table.insert(tracks, track.object)
				end
			end
			return tracks
		end,
	},
})

local function advance(track: Record, clip: Clip, dt: number)
	local from = track.values.TimePosition
	local to = from + dt * track.speed
	track.values.TimePosition = math.min(to, clip.length)
	for _, marker in clip.markers do
		if marker.time >= from and marker.time < to then
			instance.fire(track, `marker {marker.name}`, marker.value)
		end
	end
	if to > clip.length and track.values.Looped then
		track.values.TimePosition = 0
	elseif to > clip.length then
		stop(track)
	end
end

function animation.step(dt: number)
	for _, track in table.clone(animation.playing) do
		if clipOf(track) and parts.isInWorkspace(track.animator) then
			advance(track, track.clip, dt)
		end
	end
end

return animation
